import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect } from 'chai';
import { ask, askMany, byHand, waitsFor } from '../support/by-hand.js';
import { useServer } from '../support/server.js';
import { until } from '../support/waiting.js';

describe('workers that race for one runtime, through two APIs and two dispatchers', () => {
  const server = useServer({ leaseSeconds: 3600, grantSeconds: 3600 });
  let apis;

  before(async () => {
    apis = [server.url, (await server.start('api')).url];
    await server.start('dispatcher');
  });
  beforeEach(() => server.setClock('2031-03-10T10:10:00Z'));

  const race = (bot, count, options) =>
    Promise.all(
      Array.from({ length: count }, (_, index) =>
        server.worker(server.client(bot.token, apis[index % 2]), options),
      ),
    );

  const claimsByHour = async (runtimeId) => {
    const rows = await server.sql(
      `SELECT count(*)::int FROM attempts WHERE runtime_id = $1 GROUP BY date_trunc('hour', claimed_at, 'UTC') ORDER BY min(claimed_at)`,
      [runtimeId],
    );
    return rows.map(({ count }) => count);
  };

  it('fill its concurrency and never pass it', async () => {
    const { me, bot } = await server.pair();
    let [running, most] = [0, 0];
    let fill;
    const full = new Promise((resolve) => (fill = resolve));
    async function handler() {
      most = Math.max(most, ++running);
      if (running === 3) fill();
      await full;
      await bot.whoami();
      running--;
      return {};
    }
    const policy = { concurrency: 3, maxCallsPerHour: 1000 };
    await race(bot, 8, { handler, policy });
    await askMany(me, bot, 80);
    await (await byHand(bot, policy)).counts('completed', 80);
    expect(most).to.equal(3);
  });

  it('never pass its hourly budget, also across the turn of the hour', async () => {
    const { me, bot } = await server.pair();
    const policy = { concurrency: 8, maxCallsPerHour: 15 };
    const runtime = await byHand(bot, policy);
    const questions = await askMany(me, bot, 40);
    let calls = 0;
    async function handler() {
      // The hour turns while jobs are running and its budget is not used up.
      if (++calls === 1) await server.setClock('2031-03-10T11:00:00Z');
      await nextTurn();
      return {};
    }
    await server.setClock('2031-03-10T10:55:00Z');
    await race(bot, 8, { handler, policy });
    await until(async () => (await runtime.heldFor('budget')).until === '2031-03-10T12:00:00.000Z');
    await runtime.counts('running', 0);
    const [first, second, ...later] = await claimsByHour(runtime.id);
    expect(first).to.be.within(1, 15);
    expect([second, later, calls]).to.eql([15, [], first + 15]);
    await waitsFor(me, questions.at(-1), 'budget');

    await server.setClock('2031-03-10T12:00:00Z');
    await runtime.counts('completed', Math.min(40, first + 30));
    expect((await claimsByHour(runtime.id))[2]).to.equal(Math.min(15, 25 - first));
  });

  it('count retries against the hour', async () => {
    const { me, bot } = await server.pair();
    const runtime = await byHand(bot, { maxCallsPerHour: 2, maxAttempts: 5 });
    await ask(me, bot);
    for (const attempt of [1, 2]) {
      const job = await runtime.claim();
      expect(job.facts.attempt).to.equal(attempt);
      await runtime.fail(job);
      await server.advanceClock(10_000);
    }
    await runtime.heldFor('budget');
    expect(await runtime.tryClaim()).to.equal(null);
  });

  it('claim nothing outside its active hours, where a deadline may pass', async () => {
    const { me, bot } = await server.pair();
    const runtime = await byHand(bot, { activeHoursUTC: [12] });
    const urgent = await ask(me, bot, 'urgent', { deadline: '2031-03-10T11:00:00Z' });
    const patient = await askMany(me, bot, 2);
    expect(await runtime.heldFor('outside_hours')).to.include({ until: '2031-03-10T12:00:00.000Z' });
    await waitsFor(me, urgent, 'outside_hours');
    expect(await runtime.tryClaim()).to.equal(null);

    await server.setClock('2031-03-10T11:30:00Z');
    await runtime.counts('expired', 1);
    expect(await me.status(urgent.messageId)).to.include({ state: 'expired' });
    await server.setClock('2031-03-10T12:55:00Z');
    const job = await runtime.claim();
    expect(job.facts.message.messageId).to.equal(patient[0].messageId);
    await runtime.finish(job);

    // The grant ends with the window, whether or not a dispatcher has looked.
    await server.setClock('2031-03-10T13:00:00Z');
    expect(await runtime.tryClaim()).to.equal(null);
    expect(await bot.runtimes.stats(runtime.id)).to.include({ claims: 1 });
  });
});
