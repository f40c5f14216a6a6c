// The console in a real Chromium.
import { expect } from 'chai';
import { chromium } from 'playwright-core';
import { signInUrl } from '#dist/shared/contract/sign-in-link.js';
import { needProgram } from './programs.js';

/** A name for the test's own server. A browser trusts 127.0.0.1 as it does HTTPS, and this it does not. */
export const plainHost = 'console.test';

export const screens = { desk: { width: 1280, height: 800 }, phone: { width: 375, height: 740 } };

/** Less than the page's own look every 30 s, so what a test sees in time was pushed. */
const patienceMs = 25_000;

export function launchChromium(executablePath) {
  const rules = `MAP ${plainHost} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`;
  return chromium.launch({ executablePath, args: ['--no-proxy-server', `--host-resolver-rules=${rules}`] });
}

export async function linkFor({ connection }, server = connection.server) {
  return signInUrl(server, (await connection.call('links.create', {})).secret);
}

export async function newPage(browser, options) {
  const context = await browser.newContext({
    viewport: screens.desk,
    locale: 'en-GB',
    timezoneId: 'UTC',
    ...options,
  });
  context.setDefaultTimeout(patienceMs);
  return context.newPage();
}

export const untilLive = (page) => page.getByRole('status').getByText('Live', { exact: true }).waitFor();

export const goTo = (page, view) => page.getByRole('navigation').getByRole('link', { name: view }).click();

export const press = (within, name) => within.getByRole('button', { name, exact: true }).click();

export const panel = (page, name) => page.getByRole('region', { name, exact: true });

/** Moves the focus there with the Tab key alone, and presses Enter. */
export async function pressByKeys(target) {
  await target.waitFor();
  const { keyboard } = target.page();
  for (let tabs = 0; !(await target.evaluate((element) => element === document.activeElement)); tabs++) {
    expect(tabs, `presses of Tab to reach ${target}`).to.be.below(80);
    await keyboard.press('Tab');
  }
  await target.and(target.page().locator(':not([aria-disabled])')).waitFor();
  await keyboard.press('Enter');
}

export const see = (within, text) => within.getByText(text).filter({ visible: true }).first().waitFor();

/**
 * Call it in a `describe`. A test fails if one of its pages throws, breaks the content security
 * policy or asks another host for anything.
 */
export function useBrowser() {
  let browser;
  const faults = [];

  before(async function () {
    browser = await launchChromium(needProgram(this, 'chromium'));
  });
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    expect(faults.splice(0)).to.eql([]);
  });
  after(() => browser?.close());

  async function visit(url, options) {
    const page = await newPage(browser, options);
    page.on('pageerror', (error) => faults.push(error.stack));
    page.on(
      'request',
      (request) => new URL(request.url()).origin === new URL(url).origin || faults.push(request.url()),
    );
    await page.exposeFunction('reportViolation', (directive) => faults.push(`broke ${directive}`));
    await page.addInitScript(() =>
      addEventListener('securitypolicyviolation', (event) => window.reportViolation(event.violatedDirective)),
    );
    await page.goto(url);
    return page;
  }

  /** Signs in, and goes to the place `at`. */
  async function signIn(client, { at = '#/conversations', ...options } = {}) {
    const page = await visit(await linkFor(client), options);
    await untilLive(page);
    await page.evaluate((place) => location.replace(place), at);
    return page;
  }
  return { visit, signIn };
}
