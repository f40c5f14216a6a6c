import { expect } from 'chai';
import { places } from '#dist/shared/contract/console-places.js';
import { linkFor, panel, pressByKeys, see, useBrowser } from '../support/browser.js';
import { ask, askMany } from '../support/by-hand.js';
import { invited, ownedAgent } from '../support/owners.js';
import { stackTrace, writeEarlierDays } from '../support/owners-day.js';
import { planOf, policyOf } from '../support/projects.js';
import { useServer } from '../support/server.js';
import { until } from '../support/waiting.js';

const button = (within, name) => within.getByRole('button', { name, exact: true });
const row = (page, name) => panel(page, 'Your agents').getByRole('listitem', { name, exact: true });

describe('Home', () => {
  const browser = useBrowser();
  const server = useServer({ leaseSeconds: 600 });
  afterEach(() => server.setClock());
  const person = () => server.identity('Me', 'human');
  const home = (client) => browser.signIn(client, { at: places.home() });

  it('is where a link lands, gathers all that needs me as it comes, and clears it from the keyboard', async () => {
    const me = await person();
    const { bot, queue } = await ownedAgent(
      server,
      me,
      policyOf({ plan_approval: true }, { maxAttempts: 1 }),
    );
    const page = await browser.visit(await linkFor(me));
    const needs = panel(page, 'Needs you');
    await see(needs, 'Nothing needs you now');

    await ask(me, bot, 'Deploy it');
    await queue.fail(await queue.claim(), { message: stackTrace('Disk full') });
    await ask(me, bot, 'Clean up');
    const job = await queue.claim();
    const question = { action: { kind: 'run', command: 'rm -r build' } };
    await queue.askPerson(job, 1, question);
    const plan = await me.projects.open(bot.number, 'Work', { plan: planOf({}, {}) });
    const asked = await ask(bot, me, 'Which release?');
    await (await server.identity('Stranger')).contacts.request(me.number);
    for (const text of [
      'rm -r build',
      'Disk full',
      'coder plans 2 tasks',
      'Which release?',
      'Stranger',
      '5 waiting',
    ])
      await see(needs, text);
    await until(async () => (await page.title()).startsWith('(5) Home'));
    expect(await needs.getByRole('link', { name: 'Answer' }).getAttribute('href')).to.equal(
      places.message(asked.conversationId, asked.messageId),
    );

    await pressByKeys(button(needs, 'Allow once'));
    expect(await queue.askPerson(job, 1, question, 30_000)).to.include({ choice: 'allow' });
    await queue.finish(job, { pause: 'Log in again' });
    await see(needs, 'Log in again');
    await pressByKeys(button(needs, 'Resume'));
    await pressByKeys(button(needs, 'Retry'));
    await pressByKeys(button(needs, 'Accept'));
    await me.send(asked.conversationId, '2.4', { replyTo: asked.messageId });
    await see(needs, '1 waiting');
    expect((await queue.inspect()).jobs).to.include({ dead_letter: 0 });
    await pressByKeys(needs.getByRole('link', { name: 'Review the plan' }));
    await pressByKeys(button(page, 'Approve plan'));
    await until(async () => (await me.projects.get(plan.id)).state === 'active');
    await page.goBack();
    await see(needs, 'Nothing needs you now');
  });

  it('gives the true cause of each wait, also where nothing is queued', async () => {
    await server.setClock('2040-01-08T12:10:00Z');
    const me = await person();
    await ownedAgent(server, me, { activeHoursUTC: [15] }, 'late');
    const spent = await ownedAgent(server, me, { maxCostUsdPerDay: 2, reserveCostUsd: 1 }, 'spent');
    await ask(me, spent.bot);
    await spent.queue.finish(await spent.queue.claim(), { usage: { costUsd: 1.5 } });
    const shared = await ownedAgent(server, me, { maxCallsPerSenderPerHour: 1 }, 'shared');
    await askMany(await invited(server, me, ['shared']), shared.bot, 2);
    await shared.queue.finish(await shared.queue.claim());
    await me.agents.create('unborn');
    for (const [name, { bot }] of Object.entries({ spent, shared }))
      await server.worker(bot, { name, handler: () => ({}) });

    const page = await home(me);
    await see(row(page, 'late'), 'Outside its active hours, until 8 Jan, 15:00');
    await see(row(page, 'spent'), /Its budget is used up, until 9 Jan, 00:00.*\$1.50 of \$2.00/);
    await see(row(page, 'spent'), '$1.50 of $2');
    await see(row(page, 'shared'), 'A sender has used their share of the hour, until 8 Jan, 13:00');
    await see(row(page, 'shared'), '1 of 60');
    await see(row(page, 'unborn'), 'It has no runtime yet');
    expect(await row(page, 'shared').innerText()).to.not.include('budget');
    expect(await page.getByText('Ready for work').count()).to.equal(0);
    await server.stopWorkers();
  });

  it("changes an agent's limits, refuses bad ones with their mend, and leaves the others alone", async () => {
    const me = await person();
    const { queue } = await ownedAgent(server, me, { maxCallsPerSenderPerHour: 5 });
    const page = await home(me);
    await pressByKeys(button(row(page, 'coder'), 'Limits'));
    const dialog = page.getByRole('dialog', { name: 'Limits of coder' });
    async function save(fields) {
      for (const [label, value] of Object.entries(fields)) await dialog.getByLabel(label).fill(value);
      await page.keyboard.press('Enter');
    }
    await save({ 'Dollars a day': '1,000' });
    await see(dialog.getByRole('alert'), 'Dollars a day: write a plain number');
    await save({ 'Dollars a day': '12,5' });
    await see(dialog.getByRole('alert'), 'needs reserveCostUsd');
    await me.runtimes.set('coder', { concurrency: 3 });
    await save({ 'Dollars set aside': '.5', 'for one sender': '' });
    await see(row(page, 'coder'), '$0 of $12.50');
    const { policy } = await queue.inspect();
    expect(policy).to.include({ maxCostUsdPerDay: 12.5, reserveCostUsd: 0.5, concurrency: 3 });
    expect(policy).to.not.have.property('maxCallsPerSenderPerHour');
    await button(page, 'Limits').and(page.locator(':focus')).waitFor();

    const reader = await home(server.client((await me.tokens.create({ scopes: ['read'] })).token));
    await see(row(reader, 'coder'), '$0 of $12.50');
    expect(await row(reader, 'coder').getByRole('button').count()).to.equal(0);
  });

  it('charts usage by day and agent, for a pointer and for the arrow keys', async () => {
    await server.setClock('2040-02-10T12:00:00Z');
    const me = await person();
    const [one, two] = [await ownedAgent(server, me, {}, 'one'), await ownedAgent(server, me, {}, 'two')];
    await writeEarlierDays(server, one.queue.id, [16, 0, 0, 0, 0, 0, 0, 1, 2]);
    await writeEarlierDays(server, two.queue.id, [4]);
    const page = await home(me);
    const usage = panel(page, 'Usage');
    const table = async () =>
      (await usage.locator('tbody tr').allInnerTexts()).map((text) => text.split(/\s+/));
    await see(usage.locator('figcaption'), '$7');
    expect(await table()).to.eql([
      ['two', '$4', '596K', '16'],
      ['one', '$3', '447K', '12'],
    ]);
    const bars = usage.getByRole('slider');
    const heights = await bars.locator('span').evaluateAll((parts) => parts.map((part) => part.offsetHeight));
    expect(heights.map((height) => Math.round(height / heights[0]))).to.eql([1, 4, 2]);

    await bars.press('ArrowLeft');
    await see(usage.locator('figcaption'), /9 Feb\$6/);
    await bars.locator('div').nth(4).hover();
    await see(usage.locator('figcaption'), /8 Feb\$1/);
    await usage.getByRole('radio', { name: '30 days' }).check();
    await see(usage.locator('figcaption'), '$23');
    await usage.getByRole('radio', { name: 'Calls' }).check();
    await see(usage.locator('figcaption'), '92');

    await ask(me, two.bot);
    await two.queue.finish(await two.queue.claim(), {});
    await see(usage, 'at least $4');
  });

  it('tells a person with no agent how to start one', async () => {
    await see(await home(await person()), 'tm up');
  });
});
