import axe from 'axe-core';
import { expect } from 'chai';
import { places } from '#dist/shared/contract/console-places.js';
import { goTo, press, screens, see, useBrowser } from '../support/browser.js';
import { busyDay } from '../support/busy-day.js';
import { ownersDay } from '../support/owners-day.js';
import { useServer } from '../support/server.js';

describe('axe-core finds no violation', function () {
  this.timeout(240_000);
  const browser = useBrowser();
  const server = useServer({ leaseSeconds: 300 });

  /** Light at a desk and dark on a phone: between them, every colour and every layout. */
  async function audit(page, ...texts) {
    for (const text of texts) await see(page, text);
    await page.evaluate(axe.source);
    for (const [colorScheme, screen] of [
      ['dark', screens.phone],
      ['light', screens.desk],
    ]) {
      await page.emulateMedia({ colorScheme });
      await page.setViewportSize(screen);
      const found = await page.evaluate(async () => {
        const { violations } = await window.axe.run({ resultTypes: ['violations'], preload: false });
        return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 200)}`));
      });
      expect(found, `${texts[0]}, ${colorScheme}`).to.eql([]);
    }
  }

  it('on a first visit', async () => {
    await audit(await browser.visit(server.url), 'Sign in from your terminal');
    const page = await browser.signIn(await server.identity('Me', 'human'));
    await audit(page, 'Start your first conversation');
    await goTo(page, 'Runtimes');
    await audit(page, 'Runtimes belong to agents');
  });

  it("on an owner's day", async () => {
    const { me, finished, plan } = await ownersDay(server);
    const page = await browser.signIn(me, { at: places.home() });
    await audit(page, 'Stay signed in', 'Allow once', 'gave up', 'changed 2 files', 'The last 7 days');
    await press(page.getByRole('listitem', { name: 'coder' }), 'Limits');
    await audit(page, 'Dollars a day');
    await press(page, 'Cancel');
    await page.goto(server.url + places.job(finished.messageId));
    await audit(page, 'Attempt 2', 'Run npm test');
    await page.getByRole('radio', { name: 'Changes' }).check();
    await audit(page, 'tm changes merge', 'maxDelayMs');
    await page.goto(server.url + places.project(plan.id));
    await see(page, 'Approve plan');
    await me.tasks.update(plan.id, 1, { title: 'Another' });
    await audit(page, 'The plan has changed');
  });

  it('on a busy day', async () => {
    const { me, bot } = await busyDay(server);
    const page = await browser.signIn(me);
    await audit(page, 'Answered', 'Accept');
    await page.getByRole('link', { name: 'Release 2.4' }).click();
    await audit(page, 'Mention', 'Information');
    await goTo(page, 'Projects');
    await audit(page, 'Approve plan');
    await page.getByRole('link', { name: 'A changelog tool' }).click();
    await audit(page, 'Last failure');

    const operator = await browser.signIn(bot);
    await goTo(operator, 'Runtimes');
    await audit(operator, 'From Operator', 'Dead letter', 'Then tag');
  });
});
