import { once } from 'node:events';
import { expect } from 'chai';
import pg from 'pg';
import { builtins } from '@terminal-message/sdk';
import { ask, askMany, byHand, textOf, textsOf, waitsFor } from '../support/by-hand.js';
import { useServer } from '../support/server.js';
import { refusal, until } from '../support/waiting.js';

describe('a question', () => {
  const server = useServer();
  let me, bot, room;
  beforeEach(async () => ({ me, bot, room } = await server.pair()));

  it("shows its asker each state on the way, and never the receiver's error", async () => {
    const question = await ask(me, bot);
    expect(await me.wait(question.messageId, { timeoutMs: 10 })).to.include({
      state: 'waiting',
      reason: 'no_worker',
    });
    const runtime = await byHand(bot);
    const seen = [];
    const waiting = me.wait(question.messageId, {
      onStatus: ({ state, reason }) => seen.push(reason ?? state),
    });
    const job = await runtime.tryClaim({ waitMs: 30_000, workerId: crypto.randomUUID() });
    await until(() => seen.at(-1) === 'running');
    await runtime.fail(job, { message: 'the secret cause' });
    await until(() => seen.at(-1) === 'retrying');
    await runtime.finish(await runtime.claim(), { fail: 'the secret cause' });
    expect(await waiting).to.include({ state: 'failed' });
    expect(JSON.stringify(await waiting)).to.not.include('secret');
    expect((await bot.runtimes.log('assistant'))[0]).to.include({
      state: 'failed',
      attempts: 2,
      lastError: 'the secret cause',
    });
  });

  it("is answered by a person's first reply that is neither a question nor information", async () => {
    const { messageId: replyTo } = await ask(bot, me);
    await bot.send(me.number, 'my own addition', { replyTo });
    await me.send(bot.number, 'which one?', { replyTo, kind: 'question' });
    await me.send(bot.number, 'looking', { replyTo, kind: 'information' });
    await me.send(bot.number, 'no reply at all');
    expect(await bot.status(replyTo)).to.include({ state: 'waiting' });
    for (const text of ['the answer', 'an afterthought']) await me.send(bot.number, text, { replyTo });
    expect(await bot.wait(replyTo)).to.include({ state: 'answered', reply: 'the answer' });
  });

  it('gets a long answer whole', async () => {
    await server.worker(bot, { handler: builtins.uppercase });
    expect(await me.ask(bot.number, 'i'.repeat(16_000))).to.include({ reply: 'İ'.repeat(16_000) });
    expect((await me.getHistory(room)).messages).to.have.length(3);
  });

  it('that is skipped, filtered out or completed in silence is unanswered', async () => {
    const runtime = await byHand(bot, { allowedSenders: [me.number] });
    const other = await server.identity('Other');
    await server.befriend(other, bot);
    expect(await other.ask(bot.number, 'filtered')).to.include({ state: 'unanswered' });
    for (const result of [{ skip: true }, {}]) {
      const { messageId } = await ask(me, bot);
      await runtime.finish(await runtime.claim(), result);
      expect(await me.status(messageId)).to.include({ state: 'unanswered' });
    }
  });

  it('to several runtimes takes the first answer, and ends without one only when all have ended', async () => {
    const [one, other] = [await byHand(bot, {}, { name: 'one' }), await byHand(bot, {}, { name: 'other' })];
    const [answered, ...declined] = await askMany(me, bot, 11);
    await one.finish(await one.claim(), { skip: true });
    expect(await me.status(answered.messageId)).to.include({ state: 'waiting' });
    await other.finish(await other.claim(), { reply: 'from other' });
    expect(await me.status(answered.messageId)).to.include({ reply: 'from other' });
    for (const { messageId } of declined) {
      const jobs = [await one.claim(), await other.claim()];
      await Promise.all([one.finish(jobs[0]), other.finish(jobs[1], { fail: 'no' })]);
      expect(await me.status(messageId)).to.include({ state: 'failed' });
    }
  });

  it('does not wait for a runtime that was being deleted as it arrived', async () => {
    await byHand(bot, { triggers: ['events'] }, { name: 'deaf' });
    const doomed = await byHand(bot);
    const earlier = await ask(me, bot);
    await doomed.counts('queued', 1);
    const scanned = async (seq) =>
      (await server.sql('SELECT FROM cursors WHERE room_id = $1 AND seq = $2', [room, seq])).length;
    await until(async () => (await scanned(1)) === 2);

    // The lock on the earlier question holds the deletion just before its commit.
    const holder = new pg.Client(server.databaseUrl);
    await holder.connect();
    await holder.query('BEGIN');
    await holder.query('SELECT FROM questions WHERE message_id = $1 FOR UPDATE', [earlier.messageId]);
    const deleting = bot.runtimes.delete('assistant');
    await until(() => server.isBlockedOn('questions'));
    const asking = ask(me, bot);
    await until(async () => (await server.isBlockedOn('rooms')) || (await scanned(2)) > 0);
    await holder.end();
    await deleting;
    const { messageId } = await asking;
    await until(() => scanned(2));
    expect(await me.status(messageId)).to.include({ state: 'unanswered' });
  });

  it('does not wait for a runtime that was made after its agent had left the group', async () => {
    const runtime = await byHand(bot);
    const { id } = await me.rooms.create('team', { members: [bot.number] });
    const { messageId } = await me.send(id, 'anyone?', { kind: 'question', mentions: [bot.number] });
    const job = await runtime.claim();
    await bot.rooms.leave(id);
    await byHand(bot, {}, { name: 'later' });
    await runtime.end(job, { type: 'stopped' });
    expect(await me.status(messageId)).to.include({ state: 'unanswered' });
  });

  it('is cancelled only by its asker, and then never runs', async () => {
    const runtime = await byHand(bot);
    const [first, second] = await askMany(me, bot, 2);
    await refusal(bot.cancel(first.messageId), 'forbidden');
    expect(await me.cancel(first.messageId)).to.include({ state: 'cancelled' });
    const job = await runtime.claim();
    expect(textOf(job)).to.equal('question 2');
    await runtime.finish(job, { reply: 'done' });
    expect(await me.cancel(second.messageId)).to.include({ state: 'answered' });
    expect(await bot.runtimes.stats('assistant')).to.include({ claims: 1 });
  });

  it('that is cancelled stops its running handler, which is not tried again', async () => {
    const { events } = await server.worker(bot, {
      handler: async ({ signal }) => (await once(signal, 'abort'), { reply: 'half' }),
    });
    const { messageId } = await ask(me, bot);
    await events.seen('claimed');
    await me.cancel(messageId);
    await events.seen('cancelled');
    expect((await bot.runtimes.inspect('assistant')).jobs).to.include({
      cancelled: 1,
      queued: 0,
      running: 0,
    });
    expect(textsOf(await me.getHistory(room))).to.eql(['a question']);
  });

  it('with notify posts one event if it ends without an answer, whatever the number of dispatchers', async () => {
    await server.start('dispatcher');
    const answered = await ask(bot, me, 'answered', { notify: true });
    await me.send(bot.number, 'yes', { replyTo: answered.messageId });
    await ask(bot, me, 'silent', { deadlineInMs: 0 });
    const expired = await ask(bot, me, 'expires', { notify: true, deadlineInMs: 60_000 });
    await server.advanceClock(60_000);
    const [event] = await until(async () =>
      [(await bot.getHistory(bot.number)).messages].find(({ length }) => length > 0),
    );
    expect(event.type).to.equal('event');
    expect(event.payload).to.include({ kind: 'outcome', messageId: expired.messageId, state: 'expired' });
    await server.stop('dispatcher');
    await server.start('dispatcher');
    expect((await bot.inbox()).messages.filter(({ type }) => type === 'event')).to.eql([event]);
  });

  it("loses no attempt to a provider's quota, which pauses the whole runtime for a day at most", async () => {
    const runtime = await byHand(bot, { maxAttempts: 1 });
    const [, second] = await askMany(me, bot, 2);
    await runtime.finish(await runtime.claim(), { retryAfterMs: 600_000 });
    expect(await runtime.inspect()).to.include({ state: 'paused', reason: 'quota' });
    await waitsFor(me, second, 'paused');
    expect(await runtime.tryClaim()).to.equal(null);

    await server.advanceClock(600_000);
    const again = await runtime.claim();
    expect(textOf(again)).to.equal('question 1');
    await runtime.finish(again, { retryAfterMs: 1e12 });
    const [{ now }] = await server.sql('SELECT tm_now() AS now');
    expect(Date.parse((await runtime.inspect()).until) - now).to.be.within(86_300_000, 86_400_000);
    await bot.runtimes.resume('assistant');
    expect(textOf(await runtime.claim())).to.equal('question 1');
    expect(await bot.runtimes.stats('assistant')).to.include({ claims: 3 });
  });

  it("does not end a person's pause by a quota's", async () => {
    const runtime = await byHand(bot);
    await ask(me, bot);
    const job = await runtime.claim();
    await bot.runtimes.pause('assistant');
    await runtime.finish(job, { retryAfterMs: 1 });
    await server.advanceClock(1000);
    expect(await runtime.inspect()).to.include({ state: 'paused', reason: 'paused' });
  });
});
