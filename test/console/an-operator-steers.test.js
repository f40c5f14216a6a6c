import { expect } from 'chai';
import { goTo, panel, press, see, useBrowser } from '../support/browser.js';
import { ask, askMany, byHand } from '../support/by-hand.js';
import { ownedAgent } from '../support/owners.js';
import { done, nodeCheck, planOf, projectAgent } from '../support/projects.js';
import { useServer } from '../support/server.js';
import { EventLog, until } from '../support/waiting.js';

describe('runtimes and projects in the console', () => {
  const browser = useBrowser();
  const server = useServer();
  afterEach(() => server.setClock());

  it('an operator sees why a runtime waits, retries a dead letter, and pauses and resumes it', async () => {
    const { me, bot } = await server.pair();
    const page = await browser.signIn(bot);
    await goTo(page, 'Runtimes');
    await see(page, 'Start your first worker');
    const standing = panel(page, 'Detail').getByRole('status');

    await bot.runtimes.register({ name: 'assistant', policy: { maxAttempts: 1 } });
    const first = await ask(me, bot, 'Deploy it');
    await see(panel(page, 'Job log'), 'Queued');
    await see(standing, 'No worker is connected');

    let broken = true;
    const handler = () => (broken ? Promise.reject(new Error('Disk full')) : { reply: 'Deployed' });
    await server.worker(bot, { handler });
    await see(panel(page, 'Dead letters'), 'Disk full');
    await see(panel(page, 'Dead letters'), 'Deploy it');
    broken = false;
    await press(page, 'Retry');
    await see(panel(page, 'Job log'), 'Completed');
    await panel(page, 'Dead letters').waitFor({ state: 'detached' });
    expect(await me.status(first.messageId)).to.include({ reply: 'Deployed' });

    await press(page, 'Pause');
    await see(standing, 'Paused until you resume it');
    const second = await ask(me, bot);
    await see(panel(page, 'Job log'), 'Queued');
    expect(await me.status(second.messageId)).to.include({ reason: 'paused' });
    await press(page, 'Resume');
    expect(await me.wait(second.messageId)).to.include({ state: 'answered' });
    await see(standing, 'Ready for work');

    await server.stopWorkers();
    await see(standing, 'No worker is connected');
  });

  it('an owner sees each of their agents with every cause of its wait, and steers it as themself', async () => {
    await server.setClock('2040-01-08T12:10:00Z');
    const me = await server.identity('Me', 'human');
    const page = await browser.signIn(me);
    await goTo(page, 'Runtimes');
    await see(page, 'Runtimes belong to agents');
    const { bot } = await ownedAgent(server, me, { activeHoursUTC: [15] });
    const detail = panel(page, 'Detail');
    await see(detail, 'Outside its active hours, until 8 Jan, 15:00');
    await see(detail, 'No worker is connected');
    await server.worker(bot, { name: 'coder', handler: () => ({}) });
    await detail.getByText('No worker is connected').waitFor({ state: 'detached' });
    await press(page, 'Pause');
    await see(detail, 'Paused until you resume it');
    expect(await bot.runtimes.inspect('coder')).to.include({ state: 'paused' });
  });

  it('shows whoever opens an invitation the command that accepts it, and leaves it unused', async () => {
    const me = await server.identity('Me', 'human');
    const { secret } = await me.invitations.create([(await me.agents.create('coder')).id]);
    const link = `${server.url}/#invite=${secret}`;
    await see(await browser.visit(link), `tm join '${link}'`);
    expect(await me.invitations.list()).to.have.length(1);
  });

  it('shows a cost that nobody reported as unknown, and a sum that lacks one as a lower bound', async () => {
    await server.setClock('2040-01-09T12:10:00Z');
    const { me, bot } = await server.pair();
    const runtime = await byHand(bot);
    await askMany(me, bot, 2);
    await runtime.finish(await runtime.claim(), { usage: { inputTokens: 900, outputTokens: 100 } });
    const page = await browser.signIn(bot);
    await goTo(page, 'Runtimes');
    const card = page.getByRole('figure').filter({ hasText: 'Cost today' });
    await see(card, 'unknown (no ceiling)');
    await runtime.finish(await runtime.claim(), { usage: { costUsd: 0.25 } });
    await see(card, 'at least $0.25 (no ceiling)');
  });

  it('shows calls and spend against the budget, and pages through the log', async () => {
    await server.setClock('2040-01-10T12:10:00Z');
    const { me, bot } = await server.pair();
    const runtime = await byHand(bot, { maxCallsPerHour: 1, maxCostUsdPerDay: 5, reserveCostUsd: 1 });
    const spend = async (costUsd) =>
      runtime.finish(await runtime.claim(), {
        usage: { modelCalls: 1, inputTokens: 900, outputTokens: 100, costUsd },
      });
    await askMany(me, bot, 12);
    await spend(0.25);
    await server.setClock('2040-01-10T13:10:00Z');
    await spend(0.5);

    const page = await browser.signIn(bot);
    await goTo(page, 'Runtimes');
    await see(page, /Its budget is used up, until 10 Jan, 14:00/);
    const card = (name) => page.getByRole('figure').filter({ hasText: name });
    await see(card('Calls this hour'), '1 of 1');
    await see(card('Tokens today'), '2K (no ceiling)');
    await see(card('Cost today'), '$0.75 of $5');
    await card('Cost today').getByRole('img', { name: 'peaked at $0.75' }).waitFor();
    const plot = card('Cost today').locator('.u-over');
    const { width } = await plot.boundingBox();
    await plot.hover({ position: { x: (width * 22.5) / 24, y: 20 } });
    await see(card('Cost today'), '10 Jan, 12:00: $0.25');

    const log = panel(page, 'Job log');
    await see(log, 'question 12');
    await press(log, 'Older');
    await until(
      async () => (await log.getByRole('link').allTextContents()).join() === 'question 2,question 1',
    );
    await press(log, 'Newer');
    await see(log, 'question 12');
  });

  it('a requester approves a plan and watches it reach its receipt', async () => {
    const gate = new EventLog();
    const { me, jobs, open } = await projectAgent(server, {
      coreLoop: { plan_approval: true },
      checks: { tests: nodeCheck('') },
      handler: async ({ task }) => (await gate.seen('go', task.position), done(`Proof ${task.position}`)),
    });
    const page = await browser.signIn(me);
    const { id } = await open(planOf({ check: 'tests' }, { dependsOn: [1] }));
    await page
      .getByRole('link', { name: 'Open the project' })
      .and(page.locator(`[href$="${id}"]`))
      .click();
    const task = (position) => page.getByRole('article', { name: `Task ${position}` });
    await see(page, 'This plan needs your approval');
    expect(await task(1).locator('+ ul').getByRole('heading').textContent()).to.equal('2. Task 2');
    expect(jobs).to.eql([]);

    await press(page, 'Approve plan');
    await see(task(1), 'In progress');
    gate.add({ event: 'go' });
    for (const text of ['Verified', 'Proof 1', 'Check "tests" passed']) await see(task(1), text);
    await see(task(2), 'In progress');
    gate.add({ event: 'go' });
    await see(task(2), 'Self-reported');
    await see(page, 'Complete: every task is done');
    await page.getByText('The receipt as text').click();
    expect(await panel(page, 'Receipt').locator('pre').innerText()).to.equal(
      (await me.projects.receipt(id)).text,
    );
  });

  it('only the requester is offered the decision, and a rejected plan never runs', async () => {
    const { me, bot, jobs, open } = await projectAgent(server, { coreLoop: { plan_approval: true } });
    const { id } = await open(planOf({}));
    const [mine, agents] = [await browser.signIn(me), await browser.signIn(bot)];
    for (const page of [mine, agents]) await goTo(page, 'Projects');
    await see(agents, 'Waiting for Me to approve');
    expect(await agents.getByRole('button', { name: /Approve|Reject/ }).count()).to.equal(0);

    mine.once('dialog', (dialog) => dialog.accept());
    await press(mine, 'Reject');
    await see(agents, 'The plan was rejected');
    expect([(await me.projects.get(id)).state, jobs]).to.eql(['rejected', []]);
  });
});
