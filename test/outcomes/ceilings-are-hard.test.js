import { expect } from 'chai';
import * as fc from 'fast-check';
import { activeTime } from '#dist/shared/runtimes/active-time.js';
import { policy as policySchema, weekdays } from '#dist/shared/contract/schemas/policy.js';
import { pairWithRuntime, storeQuestions } from '../support/backlog.js';
import { ask, askMany, byHand, textOf, waitsFor } from '../support/by-hand.js';
import { useServer } from '../support/server.js';
import { until } from '../support/waiting.js';

const tokens = (inputTokens, costUsd) => ({ modelCalls: 1, inputTokens, outputTokens: 0, costUsd });

describe('a spend ceiling', () => {
  const server = useServer({ leaseSeconds: 600, grantSeconds: 600 });
  let me, bot;
  beforeEach(async () => {
    await server.setClock('2031-03-10T23:10:00Z');
    ({ me, bot } = await server.pair());
  });

  it('lets eight racing workers start no call that it has no room for, across restarts and midnight', async () => {
    const policy = { concurrency: 8, maxCostUsdPerDay: 1.1, reserveCostUsd: 0.1 };
    const runtime = await byHand(bot, policy);
    const questions = await askMany(me, bot, 30);
    const allowances = [];
    const handler = ({ allowance }) => (allowances.push(allowance), {});
    await Promise.all(
      Array.from({ length: 8 }, () => server.worker(server.client(bot.token), { handler, policy })),
    );
    await runtime.counts('completed', 11);
    expect(await runtime.heldFor('budget')).to.include({ until: '2031-03-11T00:00:00.000Z' });
    await waitsFor(me, questions.at(-1), 'budget');

    for (const name of ['dispatcher', 'api']) await server.stop(name).then(() => server.start(name));
    await bot.runtimes.resume('assistant');
    expect((await runtime.heldFor('budget')).budget).to.include({ costUsdToday: 1.1 });
    expect(allowances).to.eql(Array(11).fill({ costUsd: 0.1 }));

    await server.setClock('2031-03-11T00:00:00Z');
    await runtime.counts('completed', 22);
    await until(async () => (await runtime.heldFor('budget')).until === '2031-03-12T00:00:00.000Z');
    expect(allowances).to.have.length(22);
  });

  it('counts what is reserved, and gives back what a report does not use', async () => {
    const runtime = await byHand(bot, { concurrency: 8, maxTokensPerDay: 250, reserveTokens: 100 });
    await askMany(me, bot, 5);
    const jobs = [await runtime.claim(), await runtime.claim()];
    expect(jobs[0].facts.allowance).to.eql({ tokens: 100 });
    await runtime.heldFor('budget');
    await runtime.finish(jobs[0], { usage: tokens(51) });
    expect(await runtime.tryClaim()).to.equal(null);
    await runtime.finish(jobs[1], { usage: tokens(99) });
    await runtime.finish(await runtime.claim(), { usage: tokens(400) });
    expect((await runtime.heldFor('budget')).budget).to.include({ tokensToday: 550 });
    expect(await bot.runtimes.stats('assistant')).to.include({ overshoots: 1, claims: 3 });
  });

  it('charges the whole reservation for a missing cost, a missing report and a lapsed lease', async () => {
    const runtime = await byHand(bot, {
      maxAttempts: 1,
      maxTokensPerDay: 1000,
      reserveTokens: 100,
      maxCostUsdPerDay: 10,
      reserveCostUsd: 1,
    });
    await askMany(me, bot, 3);
    await runtime.finish(await runtime.claim(), { usage: tokens(7) });
    await runtime.fail(await runtime.claim());
    await runtime.claim();
    await server.advanceClock(600_000);
    await runtime.counts('dead_letter', 2);
    expect((await runtime.inspect()).budget).to.include({ tokensToday: 207, costUsdToday: 3 });
  });

  it('charges a call to the day of its claim', async () => {
    const runtime = await byHand(bot, { maxTokensPerDay: 100, reserveTokens: 100 });
    await askMany(me, bot, 2);
    await server.setClock('2031-03-10T23:55:00Z');
    const job = await runtime.claim();
    await server.setClock('2031-03-11T00:00:01Z');
    await runtime.finish(job, { usage: tokens(5000) });
    expect((await runtime.inspect()).budget).to.include({ tokensToday: 0 });
    expect(textOf(await runtime.claim())).to.equal('question 2');
  });

  it('keeps one flooding sender from delaying another, and serves the rest of the flood in order', async () => {
    const policy = { maxCallsPerSenderPerHour: 2 };
    const runtime = await byHand(bot, policy);
    const other = await server.identity('Other');
    await server.befriend(other, bot);
    const flood = await askMany(me, bot, 50);
    await runtime.counts('queued', 50);
    await ask(other, bot, 'modest');
    const serve = async (count) => {
      const texts = [];
      while (texts.length < count) {
        const job = await runtime.claim();
        texts.push(textOf(job));
        await runtime.finish(job);
      }
      expect(await runtime.tryClaim()).to.equal(null);
      return texts;
    };
    expect(await serve(3)).to.eql(['question 1', 'question 2', 'modest']);
    await waitsFor(me, flood.at(-1), 'budget');

    await bot.runtimes.configure('assistant', { version: 1, policy: { maxCallsPerSenderPerHour: 3 } });
    expect(await serve(1)).to.eql(['question 3']);
    await server.setClock('2031-03-11T00:00:00Z');
    expect(await serve(3)).to.eql(['question 4', 'question 5', 'question 6']);
  });

  it('gives back all of a long flood when the share is lifted', async () => {
    const pair = await pairWithRuntime(server, { maxCallsPerSenderPerHour: 1 });
    const runtime = await byHand(pair.bot, (await pair.bot.runtimes.inspect(pair.runtimeId)).policy);
    const deferred = async () =>
      (await server.sql('SELECT FROM jobs WHERE runtime_id = $1 AND deferred', [runtime.id])).length;
    await storeQuestions(server, pair, 1201);
    await runtime.finish(await runtime.claim());
    await until(async () => (await deferred()) === 1200);
    await pair.bot.runtimes.configure(runtime.id, { version: 1, policy: {} });
    expect((await runtime.claim()).facts.message.seq).to.equal('2');
    expect(await deferred()).to.equal(0);
  });

  it("is no longer the reason for a sender's wait once their hour is over", async () => {
    const runtime = await byHand(bot, { maxCallsPerSenderPerHour: 1 });
    const [, second] = await askMany(me, bot, 2);
    await runtime.finish(await runtime.claim());
    await waitsFor(me, second, 'budget');
    await server.setClock('2031-03-11T00:00:00Z');
    expect(await me.status(second.messageId)).to.include({ reason: 'no_worker' });
  });

  it('is joined by local hours, which open and close by themselves', async () => {
    const runtime = await byHand(bot, {
      activeWindows: [{ days: ['tue'], from: '09:00', to: '09:30', timeZone: 'Europe/Istanbul' }],
    });
    await askMany(me, bot, 2);
    expect(await runtime.heldFor('outside_hours')).to.include({ until: '2031-03-11T06:00:00.000Z' });
    await server.setClock('2031-03-11T06:25:00Z');
    await runtime.finish(await runtime.claim());
    await server.setClock('2031-03-11T06:30:00Z');
    expect(await runtime.tryClaim()).to.equal(null);
  });
});

describe('active windows', () => {
  const at = (window, time) => {
    const { active, until: change } = activeTime(
      policySchema.parse({ activeWindows: [window] }),
      new Date(time),
    );
    return `${active ? 'open' : 'closed'} until ${change.toISOString().slice(5, 16)}`;
  };
  const berlin = (from, to, days) => ({ from, to, days, timeZone: 'Europe/Berlin' });

  it('follow the clocks forward in spring', () => {
    expect(at(berlin('09:00', '17:00'), '2031-03-29T16:00Z')).to.equal('closed until 03-30T07:00');
    expect(at(berlin('02:15', '02:45'), '2031-03-30T00:00Z')).to.equal('closed until 03-31T00:15');
    expect(at(berlin('02:30', '04:00'), '2031-03-30T00:00Z')).to.equal('closed until 03-30T01:00');
    expect(at(berlin('01:00', '02:30'), '2031-03-30T00:30Z')).to.equal('open until 03-30T01:00');
  });

  it('follow them back in autumn', () => {
    expect(at(berlin('09:00', '17:00'), '2031-10-25T15:00Z')).to.equal('closed until 10-26T08:00');
    expect(at(berlin('02:15', '02:45'), '2031-10-26T00:20Z')).to.equal('open until 10-26T00:45');
    expect(at(berlin('02:15', '02:45'), '2031-10-26T00:45Z')).to.equal('closed until 10-26T01:15');
  });

  it('cross midnight, and belong to the day on which they open', () => {
    const fridayNight = berlin('22:00', '06:00', ['Friday']);
    expect(at(fridayNight, '2031-01-10T02:00Z')).to.equal('closed until 01-10T21:00');
    expect(at(fridayNight, '2031-01-11T02:00Z')).to.equal('open until 01-11T05:00');
    expect(at(fridayNight, '2031-01-11T22:00Z')).to.equal('closed until 01-17T21:00');
  });

  it('agree with the wall clock of any zone, up to the time that they name', () => {
    const clock = fc.nat(47).map((half) => `${String(half >> 1).padStart(2, '0')}:${half % 2 ? '30' : '00'}`);
    const zones = fc.constantFrom(
      'Europe/Berlin',
      'America/New_York',
      'Australia/Lord_Howe',
      'Asia/Kathmandu',
      'America/Santiago',
    );
    const windows = fc.record({
      days: fc.subarray([...weekdays], { minLength: 1 }),
      from: clock,
      to: clock,
      timeZone: zones,
    });
    const nearChanges = fc.constantFrom(
      '2031-03-08',
      '2031-03-29',
      '2031-04-05',
      '2031-09-06',
      '2031-10-04',
      '2031-10-25',
      '2031-11-01',
    );
    const agree = fc.property(windows, nearChanges, fc.nat(2880), (window, day, minutes) => {
      const format = new Intl.DateTimeFormat('en-GB', {
        timeZone: window.timeZone,
        weekday: 'short',
        hour: '2-digit',
        minute: '2-digit',
      });
      const isOpen = (time) => {
        const [weekday, reading] = format.format(time).toLowerCase().split(/,? /);
        const [today, yesterday] = [weekday, weekdays.at(weekdays.indexOf(weekday) - 1)].map((name) =>
          window.days.includes(name),
        );
        const [opened, closed] = [reading >= window.from, reading >= window.to];
        return window.from < window.to
          ? today && opened && !closed
          : (today && opened) || (yesterday && !closed);
      };
      const now = Date.parse(day) + minutes * 60_000;
      const { active, until: change } = activeTime(
        policySchema.parse({ activeWindows: [window] }),
        new Date(now),
      );
      expect(change.getTime()).to.be.above(now);
      for (let time = change - 1; time >= now; time -= 900_000) expect(isOpen(time)).to.equal(active);
      expect(isOpen(now)).to.equal(active);
      if (!active) expect(isOpen(change)).to.equal(true);
    });
    fc.assert(agree, { seed: 13, numRuns: 200 });
  });
});
