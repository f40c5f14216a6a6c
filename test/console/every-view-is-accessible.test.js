import { places } from '#dist/shared/contract/console-places.js';
import { audit } from '../support/audit.js';
import { goTo, press, see, useBrowser } from '../support/browser.js';
import { busyDay } from '../support/busy-day.js';
import { ownersDay } from '../support/owners-day.js';
import { useServer } from '../support/server.js';

describe('axe-core finds no violation', function () {
  this.timeout(240_000);
  const browser = useBrowser();
  const server = useServer({ leaseSeconds: 300 });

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
