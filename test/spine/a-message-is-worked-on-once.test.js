import { expect } from 'chai';
import { ask, askMany, byHand, textOf } from '../support/by-hand.js';
import { done, planOf, policyOf } from '../support/projects.js';
import { useServer } from '../support/server.js';

describe('a message is worked on once, and in its place', () => {
  const server = useServer({ leaseSeconds: 600 });
  let me, bot, room;
  before(() => server.setClock('2031-03-10T10:10:00Z'));
  beforeEach(async () => {
    ({ me, bot, room } = await server.pair());
  });

  const lastMessage = async () => (await me.getHistory(room, { tail: true })).messages.at(-1);

  it('the answer to a question that a job waits for starts no job, but a second reply does', async () => {
    const runtime = await byHand(bot, { triggers: ['direct'] });
    await me.send(room, 'Delete it');
    await runtime.finish(await runtime.claim(), { ask: [{ to: me.number, text: 'Sure?' }] });
    const { messageId: replyTo } = await lastMessage();
    await me.send(room, 'Yes', { replyTo });
    const resumed = await runtime.claim();
    expect(resumed.facts.answers[0].reply).to.equal('Yes');
    await runtime.finish(resumed);
    await me.send(room, 'And the other too', { replyTo });
    expect(textOf(await runtime.claim())).to.equal('And the other too');
  });

  it('the answer to a question that no job waits for starts one', async () => {
    const runtime = await byHand(bot, { triggers: ['direct'] });
    await me.send(room, 'Delete it');
    const job = await runtime.claim();
    const { messageId: replyTo } = await ask(bot, me, 'Sure?', { chain: job.facts.chain });
    await runtime.finish(job);
    await me.send(room, 'Yes', { replyTo });
    expect(textOf(await runtime.claim())).to.equal('Yes');
  });

  for (const when of ['before its first attempt', 'between two attempts']) {
    it(`a question that the agent has answered by hand ${when} is not run`, async () => {
      const runtime = await byHand(bot);
      const [first] = await askMany(me, bot, 2);
      if (when === 'between two attempts') await runtime.fail(await runtime.claim());
      await bot.send(room, 'By hand', { replyTo: first.messageId });
      await server.advanceClock(61_000);
      expect(textOf(await runtime.claim())).to.equal('question 2');
      expect((await runtime.inspect()).jobs).to.include({ skipped: 1 });
    });
  }

  it('nor is one that was answered by hand while its job waited for an answer of its own', async () => {
    const runtime = await byHand(bot);
    const { messageId } = await ask(me, bot);
    await runtime.finish(await runtime.claim(), { ask: [{ to: me.number, text: 'Sure?' }] });
    const { messageId: replyTo } = await lastMessage();
    await server.advanceClock(1000);
    await bot.send(room, 'By hand', { replyTo: messageId });
    await me.send(room, 'Yes', { replyTo });
    await runtime.counts('queued', 1);
    await ask(me, bot, 'The next');
    expect(textOf(await runtime.claim())).to.equal('The next');
  });

  it("one that another runtime or another agent has answered is still each runtime's to run", async () => {
    const other = await server.identity('Other');
    await server.befriend(me, other);
    const runtimes = [await byHand(bot), await byHand(bot, {}, { name: 'second' })];
    await ask(me, bot);
    for (const runtime of runtimes) await runtime.finish(await runtime.claim(), { reply: 'Mine' });

    const both = [bot.number, other.number];
    const { id } = await me.rooms.create('team', { members: both });
    const { messageId } = await me.send(id, 'To both', { kind: 'question', mentions: both });
    await other.send(id, 'By hand', { replyTo: messageId });
    expect(textOf(await runtimes[0].claim())).to.equal('To both');
  });

  it('a project goes on after its request was answered by hand', async () => {
    const runtime = await byHand(bot, policyOf({ executor_max_iterations: 1 }));
    const { id, messageId } = await me.projects.open(bot.number, 'Work', { plan: planOf({}, {}) });
    await bot.send(room, 'On it', { replyTo: messageId });
    await runtime.finish(await runtime.claim(), done());
    await me.projects.resume(id);
    expect((await runtime.claim()).facts.task.position).to.equal(2);
  });

  it('a backlog at full speed keeps its order and its tickets, across pauses and the end of the budget', async () => {
    const policy = { maxCallsPerHour: 30 };
    const runtime = await byHand(bot, policy);
    await askMany(me, bot, 40);
    await runtime.counts('queued', 40);
    const seen = [];
    const handler = ({ message }) => (seen.push(message.seq) % 5 === 0 ? { retryAfterMs: 0 } : {});
    await server.worker(bot, { handler, policy });
    await runtime.heldFor('budget');
    await runtime.counts('running', 0);
    expect(seen.map(Number)).to.eql(Array.from({ length: 30 }, (_, n) => n + 1 - Math.floor(n / 5)));
    expect(
      await server.sql(`SELECT FROM pgboss.job WHERE name = $1 AND state = 'created'`, [runtime.id]),
    ).to.have.length(16);
  });

  it('a job that goes back keeps its place, also for the claim in the same call', async () => {
    const runtime = await byHand(bot);
    for (const text of ['question 1', 'question 2']) await ask(me, bot, text, { maxCalls: 1 });
    await runtime.counts('queued', 2);
    const { next } = await runtime.end(
      await runtime.claim(),
      { type: 'stopped' },
      { owner: crypto.randomUUID() },
    );
    expect(textOf(next)).to.equal('question 1');
  });
});
