import { expect } from 'chai';
import { places } from '#dist/shared/contract/console-places.js';
import { goTo, panel, press, pressByKeys, see, useBrowser } from '../support/browser.js';
import { ask, askMany, byHand } from '../support/by-hand.js';
import { useCli } from '../support/cli.js';
import { gitAgent, madeUpCommit, useRepos, writeFiles } from '../support/git.js';
import { invited, ownedAgent } from '../support/owners.js';
import { stackTrace, stepOf } from '../support/owners-day.js';
import { done, planOf, policyOf } from '../support/projects.js';
import { useServer } from '../support/server.js';
import { until } from '../support/waiting.js';

describe("a job's page", () => {
  const browser = useBrowser();
  const server = useServer({ leaseSeconds: 600 });
  const repos = useRepos();
  const cli = useCli();

  it('follows a job through its wait, its steps, its error and its retry to its cost', async () => {
    const me = await server.identity('Me', 'human');
    const { bot, queue } = await ownedAgent(server, me, { maxAttempts: 1 });
    const { messageId, conversationId } = await ask(me, bot, 'Deploy it');
    const page = await browser.signIn(me, { at: places.job(messageId) });
    await see(page, 'No worker is connected');

    const first = await queue.claim();
    await queue.progress(first, 1, stepOf('Run make', { detail: 'make deploy', output: 'No space left' }));
    await pressByKeys(panel(page, 'Transcript').getByRole('button', { name: 'Run make' }));
    await see(page, 'No space left');
    await queue.fail(first, { message: stackTrace('Disk full'), usage: { costUsd: 0.25 } });
    await see(page, 'It has run out of attempts');
    await pressByKeys(panel(page, 'Attempts').locator('summary'));
    await see(page, 'at step29');

    await pressByKeys(page.getByRole('button', { name: 'Retry' }));
    const second = await queue.claim();
    await queue.askPerson(second, 1, { action: { kind: 'run', command: 'rm -r cache' } });
    await press(page, 'Allow once');
    await queue.progress(second, 1, [{ type: 'text', text: 'It is **out**.' }]);
    await see(panel(page, 'Transcript'), 'It is out.');
    await queue.finish(second, {
      reply: 'Deployed',
      usage: { inputTokens: 900, outputTokens: 100, costUsd: 0.5 },
    });
    await see(page.locator('.figures'), '$0.75');
    const attempts = await panel(page, 'Attempts').getByRole('listitem').allInnerTexts();
    expect(attempts[0]).to.match(/^Attempt 1\sFailed\s.*\$0.25\s+handler_error: Disk full/);
    expect(attempts[1]).to.match(/^Attempt 2\sFinished\s.*1K tokens · \$0.50$/);
    await page.getByRole('radio', { name: 'Question and answer' }).check();
    await see(panel(page, 'Message'), 'Deployed');
    expect(await page.getByRole('link', { name: 'Its message' }).getAttribute('href')).to.equal(
      places.message(conversationId, messageId),
    );
  });

  it('stays at the end of a growing transcript, unless the reader has gone back', async () => {
    const { me, bot } = await server.pair();
    const queue = await byHand(bot);
    const { messageId } = await ask(me, bot);
    const job = await queue.claim();
    const page = await browser.signIn(bot, { at: places.job(messageId) });
    const sheet = page.getByRole('group', { name: 'The job' });
    const pixelsLeft = () => sheet.evaluate((box) => box.scrollHeight - box.scrollTop - box.clientHeight);
    async function add(batch) {
      const steps = Array.from({ length: 15 }, (_, index) => stepOf(`Step ${batch}.${index}`));
      await queue.progress(job, batch, steps.flat());
      await see(page, `Step ${batch}.14`);
    }
    await add(1);
    await sheet.press('End');
    await until(async () => (await pixelsLeft()) < 1);
    await add(2);
    expect(await pixelsLeft()).to.be.below(1);
    await sheet.evaluate((box) => box.scrollTo({ top: 100 }));
    await add(3);
    expect(await sheet.evaluate((box) => box.scrollTop)).to.equal(100);
  });

  it('shows whoever asked no step and no error, and a stranger nothing', async () => {
    const me = await server.identity('Me', 'human');
    const { bot, queue } = await ownedAgent(server, me, { maxAttempts: 1 });
    const asker = await invited(server, me, ['coder']);
    const { messageId } = await ask(asker, bot, 'Look it up');
    const job = await queue.claim();
    await queue.progress(job, 1, [...stepOf('Read secrets.env'), { type: 'text', text: 'Looking' }]);
    await queue.fail(job, { message: 'secrets.env is missing' });
    const page = await browser.signIn(asker, { at: places.job(messageId) });
    for (const text of ['Look it up', "The agent's handler failed", 'Looking']) await see(page, text);
    expect(await page.locator('main').innerText()).to.not.include('secrets');

    const stranger = await browser.signIn(await server.identity('Other', 'human'), {
      at: places.job(messageId),
    });
    await see(stranger, 'This is not open to you');
    for (const place of [places.job('%'), places.changes(messageId), places.project('none')]) {
      await goTo(stranger, 'Home');
      await see(stranger, 'Nothing needs you');
      await stranger.goto(server.url + place);
      await see(stranger, 'This is not open to you');
    }
  });

  it('shows its commits as a diff, with a command that merges them', async () => {
    const repo = repos.create();
    const { me, ask: askFor } = await gitAgent(server, repo.top);
    const { messageId } = await askFor({ 'a.txt': 'two\n', '<u>b.txt': '<img src=x>\n' });
    const page = await browser.signIn(me, { at: places.home() });
    await see(panel(page, 'Changes to review'), 'changed 2 files');
    await page.goto(server.url + places.job(messageId));
    await page.getByRole('radio', { name: 'Changes +2 −1' }).check();
    const changes = panel(page, 'Changes');
    for (const text of ['<u>b.txt', '<img src=x>', /^.?one$/, /^.?two$/]) await see(changes, text);
    expect(await changes.locator('u, img').count()).to.equal(0);

    const [, ...args] = (await changes.locator('.command code').innerText()).split(' ');
    const { code, stderr } = await cli.run([...cli.profile('me', me), ...args], { cwd: repo.top });
    expect([code, repo.read('a.txt')], stderr).to.eql([0, 'two\n']);
    await page.reload();
    await page.getByRole('radio', { name: 'Changes' }).check();
    await see(changes, 'It is merged as');
  });

  it('lists the files where the server has no diff', async () => {
    const { me, bot } = await server.pair();
    const queue = await byHand(bot);
    const { messageId } = await ask(me, bot);
    await queue.end(await queue.claim(), {
      type: 'result',
      result: { reply: 'Done' },
      changes: madeUpCommit(),
    });
    const page = await browser.signIn(me, { at: places.changes(messageId) });
    for (const text of ['a.txt', 'tm changes diff']) await see(page, text);
  });

  it("is reached from a receipt, as the diff of the project's commits", async () => {
    const { me, bot } = await gitAgent(server, repos.create().top, {
      policy: policyOf(),
      handler: ({ cwd, task }) => (writeFiles(cwd, { [task.position]: `Work ${task.position}\n` }), done()),
    });
    const { id } = await me.projects.open(bot.number, 'Work', { plan: planOf({}, {}) });
    const page = await browser.signIn(me, { at: places.project(id) });
    await me.projects.wait(id, { timeoutMs: 55_000 });
    await pressByKeys(panel(page, 'Receipt').getByRole('link', { name: 'See the diff' }));
    for (const text of ['Work 1', 'Work 2', `tm changes merge ${id.slice(-8)}`]) await see(page, text);
  });

  it('goes back to the page of the log, and the place on it, from which it was opened', async () => {
    const { me, bot } = await server.pair();
    const queue = await byHand(bot);
    await askMany(me, bot, 25);
    await queue.counts('queued', 25);
    const page = await browser.signIn(bot, {
      at: places.runtime(queue.id),
      viewport: { width: 1280, height: 600 },
    });
    await press(panel(page, 'Job log'), 'Older');
    const link = page.getByRole('link', { name: 'question 7', exact: true });
    await link.hover();
    await link.press('Shift');
    const { y } = await link.boundingBox();
    for (const back of [() => page.goBack(), () => page.getByRole('link', { name: 'Back' }).click()]) {
      await link.click();
      await page.getByRole('heading', { name: 'question 7' }).waitFor();
      await back();
      await until(async () => (await link.boundingBox()).y === y);
    }
  });
});
