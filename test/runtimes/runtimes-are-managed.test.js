import { expect } from 'chai';
import { ask, askMany, byHand, textOf, textsOf, waitsFor } from '../support/by-hand.js';
import { useServer } from '../support/server.js';
import { refusal } from '../support/waiting.js';

describe('a runtime', () => {
  const server = useServer();
  let me, bot, room;
  beforeEach(async () => {
    await server.setClock('2031-03-10T10:10:00Z');
    ({ me, bot, room } = await server.pair());
  });

  it('is made once when workers register together, and keeps what is stored', async () => {
    const wanted = { name: 'assistant', from: 'now', policy: { concurrency: 2, activeHoursUTC: [3, 1] } };
    const all = await Promise.all([1, 2, 3, 4].map(() => bot.runtimes.register(wanted)));
    expect(new Set(all.map(({ id }) => id)).size).to.equal(1);
    expect(all.filter(({ created }) => created)).to.have.length(1);
    for (const again of [{}, { policy: { activeHoursUTC: [1, 3, 3], concurrency: 2, maxAttempts: 3 } }]) {
      expect(await bot.runtimes.register({ name: 'assistant', ...again })).to.include({
        id: all[0].id,
        from: 'now',
        version: 1,
        created: false,
      });
    }
    expect(
      await server.sql(
        `SELECT name FROM pgboss.queue WHERE name ~ '^[0-9a-f-]{36}$' EXCEPT SELECT id::text FROM runtimes`,
      ),
    ).to.eql([]);
  });

  it('refuses other settings under its name, with the difference and the command', async () => {
    await bot.runtimes.register({ name: 'assistant', policy: { concurrency: 2 } });
    const { message } = await refusal(
      bot.runtimes.register({ name: 'assistant', from: 'now', policy: {} }),
      'runtime_configuration_conflict',
    );
    expect(message)
      .to.include('from is "beginning", not "now"; concurrency is 2, not 1')
      .and.include('tm runtimes configure assistant --version 1 --policy');
  });

  it("is one of at most eight, and only an agent's", async () => {
    const ends = await Promise.allSettled([...'abcdefghij'].map((name) => bot.runtimes.register({ name })));
    expect(ends.flatMap((end) => end.reason?.code ?? [])).to.eql(['runtime_limit', 'runtime_limit']);
    await refusal(me.runtimes.register({ name: 'a' }), 'agent_required');
  });

  it('names the fault of a bad policy', async () => {
    const faults = {
      'did you mean "maxCallsPerHour"': { maxCallPerHour: 5 },
      concurrency: { concurrency: 9 },
      'needs reserveTokens': { maxTokensPerDay: 10 },
      'is above maxCostUsdPerDay': { maxCostUsdPerDay: 1, reserveCostUsd: 2 },
      'check digit': { allowedSenders: ['1234567890'] },
      'IANA time zone': { activeWindows: [{ from: '09:00', to: '10:00', timeZone: 'Mars/Olympus' }] },
      'write "00:00"': { activeWindows: [{ from: '24:00', to: '00:00', timeZone: 'UTC' }] },
      'together with activeHoursUTC': {
        activeHoursUTC: [1],
        activeWindows: [{ from: '09:00', to: '10:00', timeZone: 'UTC' }],
      },
    };
    for (const [fault, policy] of Object.entries(faults)) {
      expect(
        (await refusal(bot.runtimes.register({ name: 'a', policy }), 'invalid_policy')).message,
      ).to.include(fault);
    }
    expect(await bot.runtimes.list()).to.eql([]);
  });

  it('is configured only at its version and while no lease is live, and keeps the count of the hour', async () => {
    const runtime = await byHand(bot, { maxCallsPerHour: 5 });
    await askMany(me, bot, 3);
    const job = await runtime.claim();
    const change = (version) =>
      bot.runtimes.configure('assistant', { version, policy: { maxCallsPerHour: 1 } });
    await refusal(change(2), 'version_conflict');
    expect((await refusal(change(1), 'runtime_busy')).message).to.match(/pause/i);

    await server.stop('dispatcher');
    await server.advanceClock(31_000);
    expect(await change(1)).to.deep.include({
      version: 2,
      budget: { callsThisHour: 1, tokensToday: 0, costUsdToday: 0 },
    });
    await refusal(runtime.finish(job, { reply: 'stale' }), 'lease_lost');
    await server.start('dispatcher');
    expect((await runtime.heldFor('budget')).jobs).to.include({ queued: 3 });
  });

  it('gives a stored policy its defaults at every depth, so that an unchanged file still agrees', async () => {
    const activeWindows = [{ from: '08:00', to: '20:00', timeZone: 'UTC' }];
    const policy = { activeWindows, core_loop: { executor_enabled: true } };
    const stored = await bot.runtimes.register({ name: 'assistant', policy });
    await server.sql(
      `UPDATE runtimes SET policy = policy #- '{core_loop,pulse_enabled}' #- '{activeWindows,0,days}' WHERE id = $1`,
      [stored.id],
    );
    expect((await bot.runtimes.register({ name: 'assistant', policy })).policy).to.eql(stored.policy);
  });

  it('starts nothing while it is paused, and lets a running job finish', async () => {
    const runtime = await byHand(bot);
    const [, second] = await askMany(me, bot, 2);
    const job = await runtime.claim();
    expect(await bot.runtimes.pause('assistant')).to.include({ state: 'paused' });
    expect(await runtime.finish(job, {}, { owner: crypto.randomUUID() })).to.include({
      state: 'completed',
      next: null,
    });
    await waitsFor(me, second, 'paused');
    await bot.runtimes.resume(runtime.id);
    expect(textOf(await runtime.claim())).to.equal('question 2');
  });

  it('takes its jobs, tickets and notes with it when it is deleted, and leaves the messages', async () => {
    const runtime = await byHand(bot);
    const question = await ask(me, bot);
    await runtime.counts('queued', 1);
    await bot.runtimes.writeNote('assistant', room, { key: 'k', text: 't', version: 0 });
    await bot.runtimes.delete('assistant');
    const left =
      'SELECT FROM jobs WHERE runtime_id = $1 UNION ALL SELECT FROM notes WHERE runtime_id = $1 UNION ALL SELECT FROM pgboss.job WHERE name = $1::text';
    expect(await server.sql(left, [runtime.id])).to.eql([]);
    expect(await me.status(question.messageId)).to.include({ state: 'waiting', reason: 'no_worker' });
    expect(textOf(await (await byHand(bot)).claim())).to.equal('a question');
  });

  it('takes jobs only from the senders and rooms on its lists', async () => {
    const other = await server.identity('Other', 'human');
    const otherRoom = await server.befriend(other, bot);
    const bySender = await byHand(bot, { allowedSenders: [me.number] }, { name: 'by-sender' });
    const byRoom = await byHand(
      bot,
      { allowedRooms: [otherRoom], allowedSenders: [other.id, me.id] },
      { name: 'by-room' },
    );
    await ask(other, bot, 'from other');
    await ask(me, bot, 'from me');
    expect([textOf(await bySender.claim()), textOf(await byRoom.claim())]).to.eql(['from me', 'from other']);
    for (const runtime of [bySender, byRoom])
      expect((await runtime.inspect()).jobs).to.include({ queued: 0 });
  });

  it('sums what was reported, and counts what was not', async () => {
    const runtime = await byHand(bot, { maxAttempts: 1 });
    await askMany(me, bot, 4);
    await runtime.finish(await runtime.claim(), {
      usage: { modelCalls: 2, inputTokens: 100, outputTokens: 10, costUsd: 0.1 },
    });
    await runtime.fail(await runtime.claim(), {
      usage: { modelCalls: 1, inputTokens: 5, outputTokens: 1, costUsd: 0.2 },
    });
    await runtime.finish(await runtime.claim());
    await runtime.claim();
    expect(await bot.runtimes.stats('assistant')).to.include({
      claims: 4,
      reportedModelCalls: 3,
      reportedInputTokens: 105,
      reportedOutputTokens: 11,
      reportedCostUsd: 0.3,
      unreported: 1,
      unfinished: 1,
    });
  });

  it('pages its log newest first, and leaves out rooms that are closed', async () => {
    const runtime = await byHand(bot);
    const ids = (await askMany(me, bot, 5)).map(({ messageId }) => messageId).reverse();
    await runtime.counts('queued', 5);
    const first = await bot.runtimes.log('assistant', { limit: 3 });
    const rest = await bot.runtimes.log('assistant', { before: first.at(-1).position });
    expect([...first, ...rest].map(({ messageId }) => messageId)).to.eql(ids);
    await bot.contacts.block(me.number);
    expect(await bot.runtimes.log('assistant')).to.eql([]);
  });

  it('revives all its dead letters at one command', async () => {
    const runtime = await byHand(bot, { maxAttempts: 1 });
    await askMany(me, bot, 3);
    for (let n = 0; n < 3; n++) await runtime.fail(await runtime.claim());
    expect(await bot.runtimes.log('assistant', { state: 'dead_letter' })).to.have.length(3);
    expect(await bot.runtimes.retryAll('assistant')).to.eql({ revived: 3 });
    expect(textOf(await runtime.claim())).to.equal('question 1');
  });

  describe('keeps notes', () => {
    const write = (key, version, fields) =>
      bot.runtimes.writeNote('assistant', room, { key, text: 'text', version, ...fields });

    it('by version, so that of two writers one is told', async () => {
      await byHand(bot);
      const { messageId } = await me.send(bot.number, 'source');
      expect(await write('a/b c', 0, { sourceMessageIds: [messageId] })).to.eql({
        key: 'a/b c',
        text: 'text',
        version: 1,
        sourceMessageIds: [messageId],
      });
      const ends = await Promise.allSettled([write('a/b c', 1), write('a/b c', 1)]);
      expect(ends.map((end) => end.value?.version ?? end.reason.code)).to.have.members([
        2,
        'version_conflict',
      ]);
      await refusal(
        bot.runtimes.deleteNote('assistant', room, { key: 'a/b c', version: 1 }),
        'version_conflict',
      );
      await bot.runtimes.deleteNote('assistant', room, { key: 'a/b c', version: 2 });
      await refusal(
        bot.runtimes.deleteNote('assistant', room, { key: 'a/b c', version: 2 }),
        'note_not_found',
      );
    });

    it('within their limits', async () => {
      await byHand(bot);
      await refusal(write('k', 0, { text: 'ğ'.repeat(2001) }), 'invalid_text');
      await refusal(
        write('k', 0, { sourceMessageIds: Array(9).fill(crypto.randomUUID()) }),
        'invalid_request',
      );
      await refusal(write('k', 0, { sourceMessageIds: [crypto.randomUUID()] }), 'invalid_note_source');
      for (let n = 10; n < 74; n++) await write(`k${n}`, 0);
      await refusal(write('one more', 0), 'note_limit');
      await me.contacts.remove(bot.number);
      await bot.runtimes.writeNote('assistant', bot.number, { key: 'elsewhere', text: 'text', version: 0 });
      await server.befriend(me, bot);
      await write('k10', 1, { text: 'ğ'.repeat(2000) });
      expect(await bot.runtimes.getNotes('assistant', room)).to.have.length(20);
      expect(
        (await bot.runtimes.getNotes('assistant', room, { after: 'k70', limit: 2 })).map(({ key }) => key),
      ).to.eql(['k71', 'k72']);
    });

    it('together with the reply: a bad note leaves no reply, no note and no completion', async () => {
      const runtime = await byHand(bot);
      const question = await ask(me, bot);
      const job = await runtime.claim();
      const note = { key: 'k', text: 'remember', version: 0, sourceMessageIds: [question.messageId] };
      await refusal(runtime.finish(job, { reply: 'r', note: { ...note, version: 3 } }), 'version_conflict');
      await refusal(
        runtime.finish(job, { reply: 'r', note: { ...note, sourceMessageIds: [crypto.randomUUID()] } }),
        'invalid_note_source',
      );
      expect(textsOf(await me.getHistory(room))).to.eql(['a question']);
      expect(await bot.runtimes.getNotes('assistant', room)).to.eql([]);
      expect(await me.status(question.messageId)).to.include({ state: 'running' });

      await runtime.finish(job, { reply: 'r', note });
      expect(await bot.runtimes.getNotes(runtime.id, room)).to.eql([{ ...note, version: 1 }]);
    });
  });
});
