import { expect } from 'chai';
import { places } from '#dist/shared/contract/console-places.js';
import { panel, press, see, useBrowser } from '../support/browser.js';
import { ask, askMany, byHand } from '../support/by-hand.js';
import { planOf, policyOf } from '../support/projects.js';
import { useServer } from '../support/server.js';

const button = (within, name) => within.getByRole('button', { name, exact: true });

/** The writes that the page sends from now on. */
function writesOf(page) {
  const writes = [];
  page.on(
    'request',
    (request) => request.method() === 'POST' && writes.push(request.url().split('/').at(-1)),
  );
  return writes;
}

/** Clicks it, and again on the same spot in the very moment in which another action stands there. */
async function clickAsItSlides(target) {
  await target.hover();
  const second = await target.evaluateHandle((first) => {
    const { x, y, width, height } = first.getBoundingClientRect();
    const meant = first.dataset.action;
    const clicked = Promise.withResolvers();
    new MutationObserver((_, observer) => {
      const now = document.elementFromPoint(x + width / 2, y + height / 2)?.closest('[data-action]');
      if (!now || now.dataset.action === meant) return;
      observer.disconnect();
      now.click();
      clicked.resolve();
    }).observe(document.body, { childList: true, subtree: true, attributes: true });
    return clicked;
  });
  await target.click();
  await second.evaluate(({ promise }) => promise);
}

describe('one press in the console', () => {
  const browser = useBrowser();
  const server = useServer({ leaseSeconds: 600 });

  it('accepts one stranger, though the next slides under the pointer', async () => {
    const me = await server.identity('Me', 'human');
    for (const name of ['One', 'Two', 'Three'])
      await (await server.identity(name)).contacts.request(me.number);
    const page = await browser.signIn(me);
    const writes = writesOf(page);
    await clickAsItSlides(button(page, 'Accept').first());
    await press(page.getByRole('listitem').filter({ hasText: 'Three' }), 'Reject');
    await page.getByText('Three').waitFor({ state: 'detached' });
    expect(writes).to.eql(['accept', 'reject']);
  });

  it('retries one dead letter, and resumes without pausing again, by any kind of double press', async () => {
    const { me, bot } = await server.pair();
    const queue = await byHand(bot, { maxAttempts: 1 });
    await askMany(me, bot, 3);
    for (let left = 3; left > 0; left--) await queue.fail(await queue.claim());
    await bot.runtimes.pause(queue.id);
    const page = await browser.signIn(bot, { at: places.runtime(queue.id) });
    const writes = writesOf(page);
    await see(panel(page, 'Dead letters'), 'question 1');
    await clickAsItSlides(button(page, 'Retry').first());
    await clickAsItSlides(button(page, 'Resume'));

    // The second half of a slow double click, and a key that is held, long after the button has rested.
    await button(page, 'Pause').click({ trial: true });
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
    await button(page, 'Pause').focus();
    await page.keyboard.down('Enter');
    await button(page, 'Resume').click({ trial: true });
    await page.keyboard.down('Enter');
    await page.keyboard.up('Enter');
    await press(page, 'Retry all 2');
    await panel(page, 'Dead letters').waitFor({ state: 'detached' });
    expect(writes).to.eql(['retry', 'resume', 'pause', 'retry']);
  });

  it('says why it was refused, also when its button has gone for that reason', async () => {
    const { me, bot } = await server.pair();
    await byHand(bot, policyOf());
    const { id } = await me.projects.open(bot.number, 'Work', { plan: planOf({}, { dependsOn: [1] }) });
    await me.tasks.drop(id, 1);
    const page = await browser.signIn(me, { at: places.project(id) });
    await press(page, 'Resume');
    await see(page.getByRole('alert'), 'Every open task still waits for a dropped one');
    await press(page, 'Dismiss');

    await page.route('**/resume', async (route) => {
      await me.projects.cancel(id);
      await button(page, 'Resume').waitFor({ state: 'detached' });
      await route.continue();
    });
    await press(page, 'Resume');
    await see(page.getByRole('alert'), 'has ended as cancelled, and so cannot be resumed');
  });

  it('approves no plan that has changed before the change is shown, also after a reload', async () => {
    const { me, bot } = await server.pair();
    await byHand(bot, policyOf({ plan_approval: true }));
    const { id } = await me.projects.open(bot.number, 'Work', { plan: planOf(...Array(15).fill({})) });
    const page = await browser.signIn(me, { at: places.project(id) });
    await see(page, 'Version 1, with 15 tasks');
    await bot.tasks.update(id, 14, { acceptance: 'The backups are deleted' });
    const changes = page.getByRole('list', { name: 'Changes to the plan' }).getByRole('listitem');
    await see(changes, 'Task 14 was changed');
    await bot.tasks.drop(id, 2);
    await bot.tasks.add(id, { title: 'One more', acceptance: 'Done' });
    await page.reload();
    await see(changes, 'Task 16 was added');
    expect((await changes.allTextContents()).slice(0, 2)).to.eql([
      'Task 2 was droppedStatus open dropped',
      'Task 14 was changedAcceptance It works The backups are deleted',
    ]);
    expect(await button(page, 'Approve plan').count()).to.equal(0);

    // A change that overtakes the click itself.
    await press(page, 'I have read the changes');
    const overtake = async (route) => (await bot.tasks.update(id, 1, { title: 'Late' }), route.continue());
    await page.route('**/approve', overtake, { times: 1 });
    await press(page, 'Approve plan');
    await see(page.getByRole('alert'), 'The plan is at version 5');
    await see(changes, 'Task 1 was changed');
    await press(page, 'I have read the changes');
    await press(page, 'Approve plan');
    await see(page, 'Waiting for its next turn');
  });

  it("opens a request's own project, while it is planned and among over a hundred", async () => {
    const { me, bot, room } = await server.pair();
    const queue = await byHand(bot, policyOf({ intake_enabled: true, plan_approval: true }));
    const open = (title) => me.projects.open(room, title, { plan: { ...planOf({}), title } });
    await Promise.all(Array.from({ length: 100 }, () => open('Earlier')));
    const last = await open('The last');
    const { messageId } = await ask(me, bot, 'Build a changelog tool, add tests, and then write the docs');
    await queue.claim();
    const page = await browser.signIn(me, { at: places.room(room) });
    const linkOf = (text) =>
      page.getByRole('article').filter({ hasText: text }).getByRole('link', { name: 'Open the project' });
    expect(await linkOf('The last').getAttribute('href')).to.equal(places.project(last.id));
    await linkOf('Build a changelog').click();
    await see(page, "Waiting for the agent's plan");
    expect((await me.projects.get(page.url().split('/').at(-1))).messageId).to.equal(messageId);
    expect(await button(page, 'Approve plan').count()).to.equal(0);
  });
});
