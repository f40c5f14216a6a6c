import { expect } from 'chai';
import { ask } from '../support/by-hand.js';
import { tmScript, useCli } from '../support/cli.js';
import { invited, ownedAgent } from '../support/owners.js';
import { useServer } from '../support/server.js';
import { openTerminal } from '../support/terminal.js';

const sums = (calls, inputTokens, outputTokens, reportedUsd, estimatedUsd, reservedUsd, unpriced) => ({
  ...{ calls, inputTokens, outputTokens },
  ...{ reportedUsd, estimatedUsd, reservedUsd, unpriced },
});

const labelled = ({ rows }) =>
  rows.map(({ day, agent, sender, ...figures }) => [day ?? (agent ?? sender)?.name, figures]);

describe('tm usage', () => {
  const server = useServer({ leaseSeconds: 3600 });
  const cli = useCli();
  const week = sums(6, 1310, 135, 0.37, 0.5, 4, 2);
  let me, coder;
  const usage = (...args) => cli.json([...cli.profile('me', me), 'usage', ...args]);

  before(async () => {
    await server.setClock('2040-03-03T23:00:00Z');
    me = await server.identity('Me', 'human');
    coder = await ownedAgent(server, me, { maxCostUsdPerDay: 50, reserveCostUsd: 2 });
    const reviewer = await ownedAgent(server, me, {}, 'reviewer');
    const deniz = await invited(server, me, ['coder', 'reviewer']);
    const other = await server.identity('Other', 'human');
    const start = async (from, { bot, queue }) => (await ask(from, bot), queue.claim());
    const spend = async (from, agent, used) => agent.queue.finish(await start(from, agent), { usage: used });

    await spend(me, coder, { inputTokens: 7, outputTokens: 7, costUsd: 7 });
    await server.setClock('2040-03-04T00:10:00Z');
    await spend(me, coder, { inputTokens: 100, outputTokens: 10, costUsd: 0.1 });
    await spend(other, await ownedAgent(server, other), { costUsd: 9 });
    await server.setClock('2040-03-09T23:50:00Z');
    await spend(deniz, reviewer, { inputTokens: 200, outputTokens: 20, costUsd: 0.2 });
    const overnight = await start(deniz, coder);
    await server.setClock('2040-03-10T00:10:00Z');
    await coder.queue.finish(overnight, {
      usage: { inputTokens: 1000, outputTokens: 100, costUsd: 0.5, estimated: true },
    });
    await spend(me, reviewer, { costUsd: 0.07 });
    await spend(me, coder, { inputTokens: 10, outputTokens: 5 });
    await start(deniz, coder);
  });

  it('equals sums worked out by hand, by agent', async () => {
    const report = await usage();
    expect([report.since, report.total]).to.eql(['2040-03-04', week]);
    expect(labelled(report)).to.eql([
      ['coder', sums(4, 1110, 115, 0.1, 0.5, 4, 2)],
      ['reviewer', sums(2, 200, 20, 0.27, 0, 0, 0)],
    ]);
  });

  it('by the day of the claim', async () => {
    expect(labelled(await usage('--by', 'day', '--since', '8d'))).to.eql([
      ['2040-03-03', sums(1, 7, 7, 7, 0, 0, 0)],
      ['2040-03-04', sums(1, 100, 10, 0.1, 0, 0, 0)],
      ['2040-03-09', sums(2, 1200, 120, 0.2, 0.5, 0, 0)],
      ['2040-03-10', sums(3, 10, 5, 0.07, 0, 4, 2)],
    ]);
  });

  it('for one agent, whose day is what its ceiling counts', async () => {
    const today = sums(2, 10, 5, 0, 0, 4, 2);
    expect((await me.usage({ agent: 'coder', days: 1 })).total).to.eql(today);
    expect((await coder.bot.usage({ days: 1 })).total).to.eql(today);
    expect((await coder.queue.inspect()).budget.costUsdToday).to.equal(4);
  });

  it('draws the three kinds of money apart on a terminal, and nothing into a pipe', async () => {
    const args = [...cli.profile('me', me), 'usage'];
    const terminal = openTerminal(process.execPath, [tmScript, ...args], { env: cli.environment() });
    await terminal.shows(`coder     █${'▒'.repeat(5)}${'░'.repeat(34)}`);
    await terminal.shows('reviewer  ███\r');
    const { stdout } = await cli.run(args);
    expect(stdout)
      .to.match(/^Total +6 +1,445 +\$0\.37 +\$0\.50 +\$4\.00$/m)
      .and.not.include('█');
    expect(stdout).to.include('The cost of 2 calls is not known');
    expect((await cli.failure([...args, '--since', '12h'])).message).to.include('summed by the day');
  });

  it('by sender, with the calls of an earlier release as a rest', async () => {
    const [deniz, mine] = [sums(3, 1200, 120, 0.2, 0.5, 2, 1), sums(3, 110, 15, 0.17, 0, 2, 1)];
    expect(labelled(await usage('--by', 'sender'))).to.eql([
      ['Deniz', deniz],
      ['Me', mine],
    ]);
    await server.sql('DELETE FROM sender_days WHERE sender_id = $1', [me.id]);
    const report = await me.usage({ by: 'sender' });
    expect([report.rows[1], report.total]).to.eql([{ sender: null, ...mine }, week]);
  });
});
