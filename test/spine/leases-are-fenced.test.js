import { expect } from 'chai';
import { ask, askMany, byHand, textOf, textsOf, waitsFor } from '../support/by-hand.js';
import { useServer } from '../support/server.js';
import { refusal } from '../support/waiting.js';

describe('a lease', () => {
  const server = useServer();
  let me, bot, room;
  beforeEach(async () => ({ me, bot, room } = await server.pair()));

  it("that has lapsed lets its owner's heartbeat and finish change nothing", async () => {
    const runtime = await byHand(bot);
    await ask(me, bot);
    const stale = await runtime.claim();
    await server.advanceClock(31_000);
    await refusal(runtime.heartbeat(stale), 'lease_lost');
    await refusal(runtime.finish(stale, { reply: 'stale' }), 'lease_lost');

    const fresh = await runtime.claim();
    expect(fresh.facts).to.include({ jobKey: stale.facts.jobKey, attempt: 2 });
    expect(BigInt(fresh.lease.version) > BigInt(stale.lease.version)).to.equal(true);
    for (const lease of [
      stale.lease,
      { ...fresh.lease, owner: stale.lease.owner },
      { ...fresh.lease, version: stale.lease.version },
    ]) {
      await refusal(runtime.heartbeat({ lease }), 'lease_lost');
      await refusal(runtime.finish({ lease }, { reply: 'stale' }), 'lease_lost');
    }
    await runtime.finish(fresh, { reply: 'fresh' });
    expect(textsOf(await me.getHistory(room))).to.eql(['a question', 'fresh']);
    expect(await bot.runtimes.stats(runtime.id)).to.include({ claims: 2, unfinished: 1, unreported: 1 });
  });

  it('lives for as long as it is renewed', async () => {
    const runtime = await byHand(bot);
    await ask(me, bot);
    const job = await runtime.claim();
    expect(job.leaseMs).to.equal(30_000);
    for (let beat = 0; beat < 4; beat++) {
      await server.advanceClock(15_000);
      expect(await runtime.heartbeat(job)).to.eql({ leaseMs: 30_000 });
    }
    expect(await runtime.finish(job, { reply: 'done' })).to.include({ state: 'completed' });
  });

  it('gives a repeated finish the first result and the same next lease, and refuses a different one', async () => {
    const runtime = await byHand(bot);
    await askMany(me, bot, 3);
    await runtime.counts('queued', 3);
    const job = await runtime.claim();
    const next = { owner: crypto.randomUUID() };
    const [first, ...repeats] = await Promise.all(
      [1, 2, 3].map(() => runtime.finish(job, { reply: 'once' }, next)),
    );
    repeats.push(await runtime.finish(job, { reply: 'once' }, next));
    expect(textOf(first.next)).to.equal('question 2');
    for (const repeat of repeats)
      expect([repeat.replyMessageId, repeat.next.lease]).to.eql([first.replyMessageId, first.next.lease]);
    await refusal(runtime.finish(job, { reply: 'twice' }), 'finish_conflict');
    expect(textsOf(await me.getThread(room, first.replyMessageId))).to.eql(['question 1', 'once']);
    expect(await bot.runtimes.stats(runtime.id)).to.include({ claims: 2 });
  });

  it('is given again to a claim whose answer was lost', async () => {
    const runtime = await byHand(bot, { concurrency: 2 });
    await askMany(me, bot, 2);
    const owner = crypto.randomUUID();
    const first = await runtime.tryClaim({ owner, waitMs: 30_000 });
    expect((await runtime.tryClaim({ owner })).lease).to.eql(first.lease);
  });

  it('that is handed back keeps its place and costs no attempt', async () => {
    const runtime = await byHand(bot, { maxAttempts: 1 });
    await askMany(me, bot, 2);
    for (let stops = 0; stops < 3; stops++) {
      const job = await runtime.claim();
      expect(textOf(job)).to.equal('question 1');
      expect(await runtime.end(job, { type: 'stopped' })).to.include({ state: 'queued' });
    }
  });

  it('that fails backs off, and at last leaves a dead letter that only a person revives', async () => {
    const runtime = await byHand(bot, { concurrency: 2 });
    const question = await ask(me, bot);
    const backoffs = [];
    for (const state of ['queued', 'queued', 'dead_letter']) {
      expect(await runtime.fail(await runtime.claim(), { message: 'bad \0 luck \ud800' })).to.include({
        state,
      });
      const [{ seconds }] = await server.sql(
        'SELECT extract(epoch FROM ready_at - updated_at)::float AS seconds FROM jobs WHERE runtime_id = $1',
        [runtime.id],
      );
      backoffs.push(seconds);
      await server.advanceClock(10_000);
    }
    expect(backoffs[0]).to.be.within(0.5, 2.1);
    expect(backoffs[1]).to.be.within(1.5, 4.1);
    expect(await me.status(question.messageId))
      .to.include({ state: 'failed' })
      .and.not.have.property('reason');
    expect(await runtime.tryClaim()).to.equal(null);
    const [entry] = await bot.runtimes.log('assistant');
    expect(entry).to.include({
      messageId: question.messageId,
      state: 'dead_letter',
      attempts: 3,
      lastError: 'handler_error: bad \uFFFD luck \uFFFD',
    });

    expect(await bot.runtimes.retry('assistant', question.messageId)).to.eql({ revived: 1 });
    await refusal(bot.runtimes.retry('assistant', question.messageId), 'dead_letter_not_found');
    await waitsFor(me, question, 'no_worker');
    await runtime.finish(await runtime.claim(), { reply: 'at last' });
    expect(await me.status(question.messageId)).to.include({ state: 'answered', reply: 'at last' });
    expect((await bot.runtimes.log('assistant'))[0]).to.include({ state: 'completed', attempts: 4 });
  });

  it('whose ticket has vanished gets a new one when it fails', async () => {
    const runtime = await byHand(bot);
    await ask(me, bot);
    const job = await runtime.claim();
    await server.sql('DELETE FROM pgboss.job WHERE name = $1', [runtime.id]);
    await runtime.fail(job);
    expect((await runtime.claim()).facts).to.include({ jobKey: job.facts.jobKey, attempt: 2 });
  });

  it('that outlives its ticket is not joined by a second one on the same job', async () => {
    const runtime = await byHand(bot, { concurrency: 2 });
    await askMany(me, bot, 2);
    const job = await runtime.claim();
    // What pg-boss does to a ticket that has been out for a day.
    await server.sql(`UPDATE pgboss.job SET state = 'retry' WHERE name = $1 AND state = 'active'`, [
      runtime.id,
    ]);
    expect(textOf(await runtime.claim())).to.equal('question 2');
    await runtime.fail(job);
    expect((await runtime.claim()).facts).to.include({ jobKey: job.facts.jobKey, attempt: 2 });
  });

  it('that ends after the deadline stores no reply', async () => {
    const runtime = await byHand(bot);
    const question = await ask(me, bot, 'quick', { deadlineInMs: 20_000 });
    const job = await runtime.claim();
    expect(job.deadlineInMs).to.be.within(1, 20_000);
    await server.advanceClock(20_000);
    expect(await runtime.finish(job, { reply: 'late' })).to.include({ state: 'expired' });
    expect(await me.status(question.messageId)).to.include({ state: 'expired' });
    expect(textsOf(await me.getHistory(room))).to.eql(['quick']);
  });

  it('with a bad result does not fail the finishes that arrive beside it', async () => {
    const runtime = await byHand(bot, { concurrency: 8 });
    await askMany(me, bot, 8);
    const jobs = [];
    while (jobs.length < 8) jobs.push(await runtime.claim());
    const badNote = { key: 'k', text: 't', version: 7 };
    const ends = await Promise.allSettled(
      jobs.map((job, index) => runtime.finish(job, { reply: 'r', note: index === 5 ? badNote : undefined })),
    );
    expect(ends.map((end) => end.value?.state ?? end.reason.code)).to.eql(
      jobs.map((_, index) => (index === 5 ? 'version_conflict' : 'completed')),
    );
    expect((await me.getHistory(room)).messages).to.have.length(15);
  });

  it('is never given for many unwanted jobs, which cost no call and hide no wanted one', async () => {
    const runtime = await byHand(bot, { triggers: ['direct'] });
    await Promise.all(
      Array.from({ length: 8 }, async () => {
        for (let n = 0; n < 50; n++) await me.send(bot.number, 'plain');
      }),
    );
    await ask(me, bot, 'wanted');
    await runtime.counts('queued', 401);
    await bot.runtimes.configure('assistant', { version: 1, policy: {} });
    expect(textOf(await runtime.claim())).to.equal('wanted');
    expect((await runtime.inspect()).jobs).to.include({ skipped: 400, running: 1, queued: 0 });
    expect(await bot.runtimes.stats('assistant')).to.include({ claims: 1 });
  });
});
