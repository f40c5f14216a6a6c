import { expect } from 'chai';
import { ask, byHand, textOf, textsOf } from '../support/by-hand.js';
import { useServer } from '../support/server.js';
import { refusal, until } from '../support/waiting.js';

const [minuteMs, hourMs] = [60_000, 3_600_000];

describe('a clock that jumps', () => {
  const server = useServer({ leaseSeconds: 60 });
  let me, bot, room;
  let day = 0;
  before(() => server.start('dispatcher'));
  beforeEach(async () => {
    await server.setClock(Date.UTC(2030, 0, ++day, 11, 10));
    ({ me, bot, room } = await server.pair());
  });
  afterEach(async () => {
    for (const { id } of await me.schedules.list()) await me.schedules.remove(id);
  });

  const sent = async () => textsOf(await bot.getHistory(room, { limit: 100 }));
  const untilSent = (count) => until(async () => (await sent()).length >= count);
  const markIs = (test) =>
    until(async () => (await server.sql(`SELECT FROM watermarks WHERE ${test}`)).length);

  /** Resolves when a dispatcher has dealt with it. */
  async function setBack(byMs) {
    await markIs(`clock > tm_now() - interval '5 s'`);
    await server.stop('dispatcher');
    await server.advanceClock(-byMs);
    await Promise.all([server.start('dispatcher'), server.start('dispatcher')]);
    await markIs('clock <= tm_now()');
  }

  it('leaves the inbox of a room that was made before the step in pages that go on', async () => {
    await server.sql(
      `UPDATE rooms SET last_at = date_trunc('second', tm_now()) + interval '1 hour 0.0005 s' WHERE id = $1`,
      [room],
    );
    for (const text of ['one', 'two']) await me.send(room, text);
    const { next } = await bot.inbox({ limit: 1 });
    expect(textsOf(await bot.inbox({ limit: 1, after: next }))).to.eql(['two']);
  });

  for (const [change, cron, from, times] of [
    ['forward', '30 2 * * *', '2029-03-11T05:00Z', ['2029-03-11T07:30', '2029-03-12T06:30']],
    ['back', '30 1 * * *', '2029-11-04T05:00Z', ['2029-11-04T05:30', '2029-11-05T06:30']],
  ]) {
    it(`sends once, at the time that was promised, on the day that New York's go ${change}`, async () => {
      await server.setClock(from);
      const { nextAt } = await me.schedules.add(bot.number, 'nightly', {
        cron,
        timeZone: 'America/New_York',
      });
      expect(nextAt).to.equal(`${times[0]}:00.000Z`);
      await server.setClock(nextAt);
      await untilSent(1);
      await server.advanceClock(hourMs + 1000);
      await me.schedules.add(bot.number, 'an hour on', { inMs: 0 });
      await until(async () => (await sent()).includes('an hour on'));
      expect(await sent()).to.deep.equal(['nightly', 'an hour on']);
      expect((await me.schedules.list())[0].nextAt).to.equal(`${times[1]}:00.000Z`);
    });
  }

  it('back by an hour keeps a rhythm and a delay going, and repeats no time of day', async () => {
    const add = (text, when) => me.schedules.add(bot.number, text, when);
    await add('rhythm', { cron: '* * * * *' });
    await add('daily', { cron: '11 11 * * *' });
    await add('delay', { inMs: 10 * minuteMs });
    await add('appointment', { at: new Date(Date.UTC(2030, 0, day, 11, 20)) });
    await server.advanceClock(minuteMs);
    await untilSent(2);

    await setBack(hourMs);
    await add('new', { cron: '* * * * *' });
    await server.advanceClock(10 * minuteMs);
    await untilSent(5);
    expect((await sent()).slice(2)).to.deep.equal(['rhythm', 'new', 'delay']);
    await server.advanceClock(hourMs);
    await untilSent(8);
    expect((await sent()).slice(5)).to.deep.equal(['rhythm', 'new', 'appointment']);
  });

  it("back by an hour lets a dead worker's lease lapse in its time, and leaves a living one's alone", async () => {
    const runtime = await byHand(bot, { concurrency: 2 });
    await ask(me, bot, 'dead');
    await ask(me, bot, 'living');
    const [, living] = [await runtime.claim(), await runtime.claim()];
    await setBack(hourMs);
    await server.advanceClock(40_000);
    await runtime.heartbeat(living);
    await server.advanceClock(30_000);
    expect(textOf(await runtime.claim())).to.equal('dead');
    await runtime.finish(living, { reply: 'Still mine.' });
  });

  it('back by an hour does not lengthen a backoff or a pause for quota', async () => {
    const runtime = await byHand(bot);
    await ask(me, bot);
    const job = await runtime.claim();
    await runtime.fail(job);
    await setBack(hourMs);
    await runtime.finish(await runtime.claim(), { retryAfterMs: 5 * minuteMs });
    await setBack(hourMs);
    expect(await runtime.inspect()).to.include({ reason: 'quota' });
    await server.advanceClock(5 * minuteMs);
    expect((await runtime.claim()).facts.jobKey).to.equal(job.facts.jobKey);
  });

  it('back just as a job expires ends its question as expired, though that deadline lies ahead again', async () => {
    const runtime = await byHand(bot);
    const { messageId } = await ask(me, bot, 'urgent', { deadline: new Date(Date.UTC(2031, 0)) });
    await runtime.counts('queued', 1);
    await server.sql('UPDATE jobs SET deadline = tm_now() WHERE message_id = $1', [messageId]);
    await server.sql('UPDATE runtimes SET due_at = tm_now() WHERE id = $1', [runtime.id]);
    expect(await me.wait(messageId)).to.include({ state: 'expired' });
  });

  it('back by an hour stores no reply to a question that had expired', async () => {
    const runtime = await byHand(bot);
    const { messageId } = await ask(me, bot, 'urgent', {
      deadline: new Date(Date.UTC(2030, 0, day, 11, 10, 30)),
    });
    const job = await runtime.claim();
    await server.advanceClock(30_000);
    expect(await me.wait(messageId)).to.include({ state: 'expired' });
    await setBack(hourMs);
    expect(await runtime.finish(job, { reply: 'late' })).to.include({ state: 'expired' });
    expect(await sent()).to.deep.equal(['urgent']);
  });

  it("back by an hour gives none of the day's budget back", async () => {
    const runtime = await byHand(bot, { maxCostUsdPerDay: 1, reserveCostUsd: 1 });
    await ask(me, bot);
    await runtime.finish(await runtime.claim(), { reply: 'Paid for.' });
    await setBack(hourMs);
    await ask(me, bot);
    await runtime.heldFor('budget');
    expect(await runtime.tryClaim()).to.equal(null);
  });

  it('back by an hour keeps no sign-in link and no absent worker for longer', async () => {
    const runtime = await byHand(bot);
    await runtime.tryClaim({ workerId: crypto.randomUUID() });
    const { secret } = await me.connection.call('links.create', {});
    await setBack(hourMs);
    await server.advanceClock(6 * minuteMs);
    await refusal(me.connection.call('links.redeem', { secret }), 'link_refused');
    expect(await runtime.inspect()).to.include({ workers: 0 });
  });
});
