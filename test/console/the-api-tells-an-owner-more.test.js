import { expect } from 'chai';
import { ask, byHand } from '../support/by-hand.js';
import { invited, ownedAgent } from '../support/owners.js';
import { planOf, policyOf } from '../support/projects.js';
import { useServer } from '../support/server.js';

describe("what the API gives an owner's pages", () => {
  const server = useServer({ leaseSeconds: 600 });
  afterEach(() => server.setClock());

  it('keeps how each attempt of a job ended, and what it cost', async () => {
    const me = await server.identity('Me', 'human');
    const { bot, queue } = await ownedAgent(server, me, { maxAttempts: 3 });
    const { messageId } = await ask(me, bot);
    await queue.fail(await queue.claim(), { usage: { inputTokens: 7, outputTokens: 3, costUsd: 0.25 } });
    await server.advanceClock(60_000);
    await queue.end(await queue.claim(), { type: 'stopped' });
    await queue.claim();
    await server.advanceClock(601_000);
    await queue.counts('queued', 1);
    await server.advanceClock(600_000);
    await queue.finish(await queue.claim(), { pause: 'Log in again' });
    await me.runtimes.resume('coder');
    const last = await queue.claim();
    expect((await me.runtimes.jobsOf(messageId))[0].attempts.at(-1)).to.have.keys('number', 'startedAt');
    await queue.finish(last, { reply: 'Done', usage: { costUsd: 0.5 } });

    const [job] = await me.runtimes.jobsOf(messageId);
    expect(job).to.deep.include({ state: 'completed', calls: 5, costUsd: 0.75, unpriced: 2 });
    expect(job.attempts.map(({ startedAt, endedAt, ...rest }) => startedAt <= endedAt && rest)).to.eql([
      { number: 1, end: 'error', error: 'handler_error: boom', tokens: 10, costUsd: 0.25 },
      { number: 2, end: 'stopped' },
      { number: 3, end: 'lapsed' },
      { number: 4, end: 'paused', error: 'Log in again', tokens: 0, costUsd: 0 },
      { number: 5, end: 'result', costUsd: 0.5 },
    ]);
  });

  it('shows a job to its agent and owner alone, and no error once its room is closed', async () => {
    const me = await server.identity('Me', 'human');
    const { bot, queue } = await ownedAgent(server, me, { maxAttempts: 1 });
    const asker = await invited(server, me, ['coder']);
    const { messageId } = await ask(asker, bot);
    await queue.fail(await queue.claim());
    expect(await asker.runtimes.jobsOf(messageId)).to.eql([]);
    for (const reader of [me, bot])
      expect(JSON.stringify(await reader.runtimes.jobsOf(messageId))).to.include('boom');

    await asker.contacts.remove(bot.number);
    expect(await bot.runtimes.jobsOf(messageId)).to.eql([]);
    const [job] = await me.runtimes.jobsOf(messageId);
    expect(job).to.include({ closed: true, state: 'dead_letter' });
    expect(JSON.stringify(job)).to.not.include('boom');
  });

  it("erases a message from its attempts' errors, also from one that ends afterwards", async () => {
    const { me, bot, room } = await server.pair();
    const queue = await byHand(bot);
    const { messageId } = await ask(me, bot, 'hunter2');
    await queue.fail(await queue.claim(), { message: 'cannot do hunter2' });
    await server.advanceClock(60_000);
    const running = await queue.claim();
    await me.erase(room, messageId);
    await queue.fail(running, { message: 'still cannot do hunter2' });
    const [job] = await bot.runtimes.jobsOf(messageId);
    expect(job.attempts.map(({ end }) => end)).to.eql(['error', 'error']);
    expect(JSON.stringify(job)).to.not.include('hunter2');
  });

  it('lists the open questions that are put to the caller, latest first', async () => {
    const me = await server.identity('Me', 'human');
    const { bot, queue } = await ownedAgent(server, me);
    const other = await server.identity('Other', 'human');
    await server.befriend(me, other);
    const group = await me.rooms.create('Team', { members: [bot.number, other.number] });
    await ask(me, bot, 'mine');
    await queue.askPerson(await queue.claim(), 1, { text: 'a request' });
    await ask(bot, me, 'first');
    await other.cancel((await ask(other, me, 'cancelled')).messageId);
    await ask(other, me, 'late', { deadline: new Date(0) });
    await other.send(group.id, 'for the agent', { kind: 'question', mentions: [bot.number] });
    const second = await other.send(group.id, 'second', { kind: 'question', mentions: [me.number] });
    const waiting = async (input) => (await me.waiting(input)).map(({ payload }) => payload.text);
    expect([await waiting(), await waiting({ limit: 1 })]).to.eql([['second', 'first'], ['second']]);
    await me.send(group.id, 'Yes', { replyTo: second.messageId });
    expect(await waiting()).to.eql(['first']);
  });

  it('sums usage by day and agent', async () => {
    await server.setClock('2040-03-01T12:00:00Z');
    const me = await server.identity('Me', 'human');
    const [one, two] = [await ownedAgent(server, me, {}, 'one'), await ownedAgent(server, me, {}, 'two')];
    async function spend({ bot, queue }, costUsd) {
      await ask(me, bot);
      await queue.finish(await queue.claim(), { usage: { costUsd } });
    }
    await spend(one, 1);
    await spend(two, 2);
    await server.setClock('2040-03-02T12:00:00Z');
    await spend(two, 4);
    const { rows, total } = await me.usage({ by: 'day', eachAgent: true });
    expect(rows.map(({ day, agent, reportedUsd }) => [day, agent.name, reportedUsd])).to.eql([
      ['2040-03-01', 'one', 1],
      ['2040-03-01', 'two', 2],
      ['2040-03-02', 'two', 4],
    ]);
    expect(total.reportedUsd).to.equal(7);
  });

  it("finds a request's project, also while it is planned, for the room's members alone", async () => {
    const { me, bot } = await server.pair();
    const queue = await byHand(bot, policyOf({ intake_enabled: true, plan_approval: true }));
    await me.projects.open(bot.number, 'Other work', { plan: planOf({}) });
    const { messageId } = await ask(me, bot, 'Build a changelog tool, add tests, and then write the docs');
    await queue.claim();
    const [project, ...others] = await me.projects.list({ messageId });
    expect([project.messageId, project.state, others]).to.eql([messageId, 'planning', []]);
    expect(await (await server.identity('Stranger')).projects.list({ messageId })).to.eql([]);
  });
});
