import { expect } from 'chai';
import fc from 'fast-check';
import { builtins } from '@terminal-message/sdk';
import { describeAgents } from '#dist/cli/output/ps.js';
import { admit } from '#dist/services/dispatcher/admission.js';
import { policy as policySchema } from '#dist/shared/contract/schemas/policy.js';
import { budgetRoom } from '#dist/shared/runtimes/grant.js';
import { holdsOf } from '#dist/shared/runtimes/holds.js';
import { ask, askMany, waitsFor } from '../support/by-hand.js';
import { useCli } from '../support/cli.js';
import { invited, ownedAgent } from '../support/owners.js';
import { planOf, policyOf } from '../support/projects.js';
import { useServer } from '../support/server.js';
import { until } from '../support/waiting.js';

const [nextHour, midnight] = ['2040-01-10T13:00:00.000Z', '2040-01-11T00:00:00.000Z'];

describe('why a runtime waits', () => {
  const server = useServer({ leaseSeconds: 600 });
  const cli = useCli();
  let me;
  beforeEach(async () => {
    await server.setClock('2040-01-10T12:10:00Z');
    me = await server.identity('Me', 'human');
  });

  /** An agent that has a worker, whose claims the test makes. */
  async function connected(policy) {
    const agent = await ownedAgent(server, me, policy);
    await agent.queue.tryClaim({ workerId: crypto.randomUUID() });
    await server.sql(`UPDATE workers SET expires_at = '2041-01-01' WHERE runtime_id = $1`, [agent.queue.id]);
    return agent;
  }

  /** Waits until exactly these causes are given. Resolves to them, and to the line of `tm ps`. */
  async function causes(...expected) {
    const runtimes = await until(async () => {
      const all = await me.runtimes.list();
      return all[0].waits.map(({ cause }) => cause).join() === expected.join() && all;
    });
    return { waits: runtimes[0].waits, line: describeAgents([], runtimes).split('\n')[1] };
  }

  it('is nothing while it is ready or working, and a missing worker even with nothing queued', async () => {
    const { bot } = await ownedAgent(server, me);
    expect((await causes('no_worker')).line).to.match(/^coder +0 +0 +\$0\.00 +no worker is connected$/);
    await server.worker(bot, { name: 'coder', handler: builtins.echo });
    expect((await causes()).line).to.match(/^coder +1 +0 +\$0\.00 +ready$/);
  });

  it('is each ceiling with its figures and its end, all at once, and with nothing queued', async () => {
    const { bot, queue } = await connected({
      ...{ maxCallsPerHour: 1, maxTokensPerDay: 1000, reserveTokens: 300 },
      ...{ maxCostUsdPerDay: 5, reserveCostUsd: 1 },
    });
    await ask(me, bot);
    await queue.finish(await queue.claim(), { usage: { inputTokens: 700, outputTokens: 1, costUsd: 4.25 } });
    await me.runtimes.set('coder', { activeHoursUTC: [15] });
    await me.runtimes.pause('coder');
    const { waits } = await causes(
      'paused',
      'outside_hours',
      'cost_per_day',
      'tokens_per_day',
      'calls_per_hour',
    );
    expect(waits.slice(1)).to.eql([
      { cause: 'outside_hours', until: '2040-01-10T15:00:00.000Z' },
      { cause: 'cost_per_day', until: midnight, used: 4.25, ceiling: 5, needs: 1 },
      { cause: 'tokens_per_day', until: midnight, used: 701, ceiling: 1000, needs: 300 },
      { cause: 'calls_per_hour', until: nextHour, used: 1, ceiling: 1 },
    ]);
    const { stdout } = await cli.run([...cli.profile('me', me), 'ps'], { env: { TZ: 'Europe/Istanbul' } });
    for (const words of [
      '$4.25 of $5.00  paused until you resume it; outside its active hours, until 2040-01-10 18:00; ',
      'until 2040-01-11 03:00 (maxCostUsdPerDay: $4.25 of $5.00 spent or reserved, and the next call needs $1.00)',
      '(maxTokensPerDay: 701 of 1000',
      'until 2040-01-10 16:00 (maxCallsPerHour: 1 of 1)',
    ])
      expect(stdout).to.include(words);

    await me.runtimes.resume('coder');
    await me.runtimes.set('coder', { reserveTokens: 299, maxCostUsdPerDay: 5.25 });
    await server.setClock('2040-01-10T15:00:00Z');
    await causes();
    await ask(me, bot);
    await queue.claim();
  });

  it('ends, if it fails, with its error for the owner, and with none for another asker', async () => {
    const { bot } = await ownedAgent(server, me, { maxAttempts: 1 });
    const colleague = await invited(server, me, ['coder']);
    const handler = () => Promise.reject(new Error('No module\n\u001b[2Jnamed "left-pad"'));
    await server.worker(bot, { name: 'coder', handler });
    const theirs = await colleague.ask('coder', 'Go');
    expect(theirs).to.include({ state: 'failed' }).and.not.have.property('lastError');
    const tm = (...args) => cli.run([...cli.profile('me', me), ...args]);
    const words = 'handler failed (handler_error: No module named "left-pad")';
    const { code, stderr } = await tm('ask', 'coder', 'Go');
    expect(code).to.equal(1);
    expect(stderr).to.include(`${words}.`);
    const [, question] = /question (\S+) ended/.exec(stderr);
    for (const command of ['status', 'logs']) expect((await tm(command, question)).stdout).to.include(words);
  });

  it('is told exactly to the owner who asks, and to another asker only in a word', async () => {
    const { bot, queue } = await connected({ maxCallsPerHour: 1 });
    const colleague = await invited(server, me, ['coder']);
    await ask(me, bot);
    await queue.finish(await queue.claim());
    const [mine, theirs] = [await ask(me, bot), await ask(colleague, bot)];
    await Promise.all([waitsFor(me, mine, 'budget'), waitsFor(colleague, theirs, 'budget')]);
    expect(await colleague.status(theirs.messageId)).to.not.have.property('waits');
    const { stdout } = await cli.run([...cli.profile('me', me), 'status', mine.messageId]);
    expect(stdout).to.match(/^waiting \(budget\): .*\(maxCallsPerHour: 1 of 1\)$/m);
  });

  it("is a full set of slots, a sender's share, a retry, or the provider's quota", async () => {
    const { bot, queue } = await connected();
    await askMany(me, bot, 2);
    const job = await queue.claim();
    expect((await causes('concurrency')).line).to.match(
      /working for Me \(.*\); every slot is taken \(concurrency: 1 of 1\)$/,
    );
    await me.runtimes.set('coder', { maxCallsPerSenderPerHour: 1 });
    const { waits } = await causes('concurrency', 'sender_share');
    expect(waits[1]).to.eql({ cause: 'sender_share', until: nextHour, ceiling: 1 });

    await me.runtimes.set('coder', { maxCallsPerSenderPerHour: null });
    await queue.finish(job, { retryAfterMs: 60_000, retryReason: 'Overloaded' });
    expect((await causes('quota')).line).to.match(/out of quota or overloaded, until .*Overloaded/);
    await me.runtimes.resume('coder');
    await queue.fail(await queue.claim());
    // A backoff of a second or two could pass before it is looked at.
    await server.sql(
      `UPDATE jobs SET ready_at = '2040-01-10T12:20Z' WHERE runtime_id = $1 AND failures = 1`,
      [queue.id],
    );
    expect((await causes('retrying')).waits[0].until).to.equal('2040-01-10T12:20:00.000Z');
  });

  it('is a person, others that a job asked, an approval, or an executor that is off', async () => {
    const { bot, queue } = await connected({ ...policyOf({ plan_approval: true }), approvers: [me.number] });
    await ask(me, bot);
    const job = await queue.claim();
    const question = { action: { kind: 'run', command: 'make' } };
    await bot.connection.call('jobs.ask', { runtimeId: queue.id, lease: job.lease, number: 1, question });
    await causes('person');
    await queue.finish(job, { ask: [{ to: 'Me', text: 'Which one?' }] });
    await causes('delegated');
    const { id } = await me.projects.open('coder', 'Work', { plan: planOf({}) });
    await causes('delegated', 'approval');
    await me.runtimes.set('coder', { 'core_loop.executor_enabled': false });
    await me.projects.approve(id);
    await causes('delegated', 'executor_off');
  });

  it('is a missing scanner or dispatcher', async () => {
    const { bot } = await connected();
    await server.stop('scanner');
    await causes('no_scanner');
    await server.stop('dispatcher');
    await causes('no_dispatcher', 'no_scanner');
    const { waits } = await me.status((await ask(me, bot)).messageId);
    expect(waits).to.eql([{ cause: 'no_dispatcher' }, { cause: 'no_scanner' }]);
    await Promise.all([server.start('scanner'), server.start('dispatcher')]);
    await causes();
  });
});

it('a hold is named exactly when no job could start', () => {
  const amount = fc.integer({ min: 1, max: 6 });
  const cases = fc.record({
    ...{ calls: amount, tokens: amount, cents: amount, reserve: fc.integer({ min: 1, max: 3 }) },
    hours: fc.uniqueArray(fc.integer({ min: 0, max: 23 }), { maxLength: 20 }),
    minute: fc.integer({ min: 0, max: 1439 }),
  });
  const property = fc.property(cases, ({ calls, tokens, cents, reserve, hours, minute }) => {
    const policy = policySchema.parse({
      ...{ maxCallsPerHour: 4, maxTokensPerDay: 6, reserveTokens: reserve, activeHoursUTC: hours },
      ...{ maxCostUsdPerDay: 0.07, reserveCostUsd: reserve / 100 },
    });
    const terms = { policy, pause: null };
    const spent = { calls, tokens, costMicros: cents * 10_000 };
    const now = new Date(Date.UTC(2040, 0, 10, 0, minute));
    const holds = holdsOf(terms, spent, now);
    const applies = {
      outside_hours: hours.length > 0 && !hours.includes(now.getUTCHours()),
      cost_per_day: cents + reserve > 7,
      tokens_per_day: tokens + reserve > 6,
      calls_per_hour: calls >= 4,
    };
    expect(holds.map(({ cause }) => cause)).to.eql(Object.keys(applies).filter((cause) => applies[cause]));
    for (const { used, needs = 1, ceiling } of holds.filter((hold) => hold.ceiling))
      expect(used + needs).to.be.above(ceiling);
    const { grant } = admit(terms, spent, now, 1000);
    expect(grant !== null && budgetRoom(grant, spent) > 0).to.equal(holds.length === 0);
    if (applies.outside_hours) expect(hours).to.include(new Date(holds[0].until).getUTCHours());
  });
  fc.assert(property, { seed: 16, numRuns: 300 });
});
