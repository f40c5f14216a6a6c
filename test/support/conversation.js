// A conversation in the console.
import { places } from '#dist/shared/contract/console-places.js';
import { until } from './waiting.js';

export const field = (page) => page.getByRole('textbox', { name: 'Message' });

export const message = (page, text) =>
  page.getByRole('article').filter({ has: page.locator('.markdown').getByText(text, { exact: true }) });

export const textsOn = (page) => page.locator('article > .bubble .markdown').allTextContents();

export async function type(page, text) {
  await field(page).fill(text);
  await field(page).press('Enter');
}

export const hasFocus = (control) => control.evaluate((one) => one === document.activeElement);

/** Whether all of it is within the visible part of the messages. */
export function isInView(part) {
  return part.evaluate((one) => {
    const [box, view] = [one, one.closest('[role="log"]')].map((each) => each.getBoundingClientRect());
    return box.top >= view.top - 1 && box.bottom <= view.bottom + 1;
  });
}

export const untilInView = (part) => until(() => isInView(part));

export const narrow = { width: 390, height: 780 };

export async function openRoom(browser, me, room, options) {
  const page = await browser.signIn(me, { at: places.room(room), ...options });
  await page.getByRole('log').waitFor();
  return page;
}

/** Until `stop`, requests to that address wait for the test, which takes each with `next`. */
export async function holdRequests(page, address) {
  let held = [];
  await page.route(address, (route) => (held ? held.push(route) : route.fallback()));
  return { next: () => until(() => held.shift()), stop: () => (held = undefined) };
}
