import { expect } from 'chai';
import { ask, askMany, byHand } from '../support/by-hand.js';
import { useCli } from '../support/cli.js';
import { invited, ownedAgent } from '../support/owners.js';
import { worstCase } from '../support/provider.js';
import { useServer } from '../support/server.js';
import { until } from '../support/waiting.js';

const [minuteMs, hourMs] = [60_000, 3_600_000];
const costing = (costUsd) => ({ reply: 'Done', usage: { costUsd } });

describe("an agent's owner, with two dispatchers", () => {
  const server = useServer({ leaseSeconds: 600, registrationsPerMinute: 1000 });
  const cli = useCli();
  let me;
  let day = 0;
  before(() => server.start('dispatcher'));
  beforeEach(async () => {
    await server.setClock(Date.UTC(2090, 0, (day += 3), 8));
    me = await server.identity('Me', 'human');
  });
  afterEach(async () => {
    for (const { id } of await me.agents.list()) await me.agents.delete(id);
  });

  const events = async () =>
    (await me.getHistory(me.id, { limit: 100 })).messages.map(({ payload }) => payload);
  const event = (number) => until(async () => (await events())[number - 1]);

  /** Resolves once a dispatcher has looked at the runtime again. */
  async function visited({ id }) {
    const long = '2000-01-01T00:00:00Z';
    await server.sql('UPDATE runtimes SET due_at = $2 WHERE id = $1', [id, long]);
    await until(
      async () =>
        (await server.sql('SELECT FROM runtimes WHERE id = $1 AND due_at = $2', [id, long])).length === 0,
    );
  }

  /** The events, once new dispatchers have had their look too. */
  async function eventsAfterRestart(queue) {
    await visited(queue);
    await server.stop('dispatcher');
    await Promise.all([server.start('dispatcher'), server.start('dispatcher')]);
    await visited(queue);
    return events();
  }

  async function runCommand({ command }) {
    const { code, stderr } = await cli.run([...cli.profile('me', me), ...command.split(' ').slice(1)]);
    expect(code, stderr).to.equal(0);
  }

  it('hears once that the budget is 80% used, once that it holds work back, and again on another day', async () => {
    const { bot, queue } = await ownedAgent(server, me, { maxCostUsdPerDay: 10, reserveCostUsd: 1 });
    await askMany(me, bot, 4);
    await queue.finish(await queue.claim(), costing(7.5));
    const job = await queue.claim();
    await visited(queue);
    expect(await events(), 'a reservation is not yet used').to.eql([]);
    await queue.finish(job, costing(0.5));
    expect(await event(1)).to.deep.include({
      kind: 'budget',
      cause: 'cost_per_day',
      holds: false,
      used: 8,
      ceiling: 10,
    });
    expect((await event(1)).text).to.include("coder has used 80% of today's budget ($8.00 of $10.00)");

    await queue.finish(await queue.claim(), costing(1.5));
    const held = await event(2);
    expect(held).to.deep.include({ kind: 'budget', holds: true, runtimeId: queue.id });
    expect(held.agent).to.include({ id: bot.id, name: 'coder' });
    await ask(me, bot);
    expect(await eventsAfterRestart(queue)).to.have.length(2);

    await runCommand(held);
    await queue.finish(await queue.claim(), costing(0));
    await queue.finish(await queue.claim(), costing(0));
    // Unless it has seen the queue empty, the jump would look like a day with no worker.
    await visited(queue);
    await server.advanceClock(24 * hourMs);
    await ask(me, bot);
    await queue.finish(await queue.claim(), costing(16));
    expect(await event(3)).to.include({ holds: false, used: 16, ceiling: 20 });
  });

  it('hears once that the meter has no room for a call, with a command that makes the room', async () => {
    const { bot, queue } = await ownedAgent(server, me, { maxCostUsdPerDay: 5, reserveCostUsd: 0.25 });
    await ask(me, bot);
    const held = { runtimeId: queue.id, lease: (await queue.claim()).lease };
    await bot.connection.call('meter.open', held);
    const reserve = (call) =>
      bot.connection.call('meter.reserve', { ...held, call, worstCase: { ...worstCase, inputCostUsd: 3 } });
    await reserve(1);
    await bot.connection.call('meter.settle', {
      ...held,
      call: 1,
      usage: { inputTokens: 1, outputTokens: 1, costUsd: 3 },
    });
    for (const call of [2, 3]) expect((await reserve(call)).verdict).to.equal('day_spent');
    const told = await eventsAfterRestart(queue);
    expect(told)
      .to.containSubset([{ kind: 'budget', cause: 'cost_per_day', holds: true }])
      .and.have.length(1);
    await runCommand(told[0]);
    expect((await reserve(4)).verdict).to.equal('granted');
  });

  it('hears once of an hourly ceiling, however many hours the backlog lasts', async () => {
    const { bot, queue } = await ownedAgent(server, me, { maxCallsPerHour: 1 });
    await askMany(me, bot, 3);
    await queue.finish(await queue.claim());
    expect(await event(1)).to.include({ kind: 'budget', cause: 'calls_per_hour', holds: true });
    await server.advanceClock(hourMs);
    await queue.finish(await queue.claim());
    expect(await eventsAfterRestart(queue)).to.have.length(1);
  });

  it('hears once of a pause that two jobs run into, again if it returns after a resume, and not of their own', async () => {
    const { bot, queue } = await ownedAgent(server, me, { concurrency: 2 });
    await askMany(me, bot, 2);
    const jobs = [await queue.claim(), await queue.claim()];
    await Promise.all(jobs.map((job) => queue.finish(job, { pause: 'The login has expired.' })));
    const [paused, ...others] = await events();
    expect(paused, 'in the same transaction').to.include({ kind: 'paused', cause: 'handler' });
    expect([paused.text.split('\n')[0], others]).to.eql([
      'coder has paused itself. The login has expired.',
      [],
    ]);
    await runCommand(paused);
    await queue.finish(await queue.claim(), { pause: 'The login has expired.' });
    await me.runtimes.resume('coder');
    await me.runtimes.pause('coder');
    expect(await eventsAfterRestart(queue)).to.have.length(2);
  });

  it('hears of an overload only once it lasts, and of the next only after the provider has served again', async () => {
    const { bot, queue } = await ownedAgent(server, me);
    await askMany(me, bot, 2);
    const counts = [];
    for (const retryAfterMs of [15_000, 50_000, 50_000, undefined, 2 * minuteMs]) {
      await queue.finish(await queue.claim(), { retryAfterMs });
      counts.push((await events()).length);
      await server.advanceClock(retryAfterMs ?? 0);
    }
    expect(counts).to.eql([0, 1, 1, 1, 2]);
    expect(await event(1)).to.include({ kind: 'paused', cause: 'quota' });
  });

  it("hears of a program that keeps failing to start, without that program's output", async () => {
    const { bot, queue } = await ownedAgent(server, me);
    await askMany(me, bot, 3);
    for (let n = 0; n < 3; n++)
      await queue.fail(await queue.claim(), { message: 'its own words', startFault: 'same' });
    expect(await events()).to.have.length(1);
    expect(await event(1)).to.include({ kind: 'paused', cause: 'repeated_errors' });
    expect(JSON.stringify(await events())).to.not.include('its own words');
  });

  it("hears of each dead letter, also of a colleague's and of one whose worker died", async () => {
    const { bot, queue } = await ownedAgent(server, me, { maxAttempts: 1, triggers: ['direct', 'events'] });
    const [first, second] = await askMany(await invited(server, me, [bot.id]), bot, 2);
    await queue.fail(await queue.claim());
    expect((await events())[0]).to.include({ kind: 'dead_letter', messageId: first.messageId });
    await queue.claim();
    await server.advanceClock(11 * minuteMs);
    expect(await event(2)).to.include({ kind: 'dead_letter', messageId: second.messageId });
    expect(await eventsAfterRestart(queue)).to.have.length(2);
    expect((await queue.inspect()).jobs).to.include({ queued: 0, dead_letter: 2 });
    await runCommand(await event(1));
    expect((await queue.claim()).facts.message.messageId).to.equal(first.messageId);
  });

  it('hears once that work has waited five minutes with no worker, and again after one has been there', async () => {
    const { bot, queue } = await ownedAgent(server, me);
    async function waitFor(minutes) {
      await visited(queue);
      await server.advanceClock(minutes * minuteMs);
      return (await eventsAfterRestart(queue)).length;
    }
    await askMany(me, bot, 2);
    await queue.counts('queued', 2);
    expect([await waitFor(4), await waitFor(1), await waitFor(60)]).to.eql([0, 1, 1]);
    expect(await event(1)).to.include({ kind: 'no_worker', command: 'tm up' });

    await queue.finish(await queue.tryClaim({ waitMs: 30_000, workerId: crypto.randomUUID() }));
    expect([await waitFor(5), await waitFor(5)], 'the five minutes start when it has left').to.eql([1, 2]);
  });

  it("finds a pause's reason erased with the message that it quotes", async () => {
    const { bot, queue } = await ownedAgent(server, me);
    const { messageId, conversationId } = await ask(me, bot, 'my password is swordfish');
    await queue.finish(await queue.claim(), { pause: 'I cannot log in with swordfish.' });
    expect((await me.search('swordfish')).messages).to.have.length(2);
    await me.erase(conversationId, messageId);
    expect([await events(), (await me.search('swordfish')).messages]).to.eql([
      [{ text: '', erased: true, kind: 'paused' }],
      [],
    ]);
    expect(JSON.stringify(await server.sql('SELECT * FROM runtimes'))).to.not.include('swordfish');
  });

  it('is nobody, for an agent that has none', async () => {
    const { me: asker, bot } = await server.pair();
    const queue = await byHand(bot, { maxAttempts: 1 });
    await ask(asker, bot);
    const count = async () => (await server.sql('SELECT FROM messages')).length;
    const before = await count();
    await queue.fail(await queue.claim());
    await visited(queue);
    expect(await count()).to.equal(before);
  });
});
