import { expect } from 'chai';
import fc from 'fast-check';
import { IANAZone } from 'luxon';
import { nextRun, nextRunAfterStep } from '#dist/shared/schedules/cron.js';

const [minuteMs, hourMs] = [60_000, 3_600_000];

function runsAfter(schedule, from, count) {
  const runs = [];
  while (runs.length < count) runs.push(nextRun(schedule, runs.at(-1) ?? new Date(from)));
  return runs.map((run) => run.toISOString().slice(5, 16));
}

/** Every run within some hours of a change of the clocks, found by watching the wall clock minute by minute. */
function watchClock({ minutes, hours }, timeZone, change) {
  const zone = IANAZone.create(timeZone);
  const matches = (wall) =>
    minutes.includes(new Date(wall).getUTCMinutes()) && hours.includes(new Date(wall).getUTCHours());
  const isRhythm = hours.length === 24 || (hours.length > 1 && minutes.length > 1);
  const [before, after] = [change - 1, change].map((moment) => zone.offset(moment) * minuteMs);
  const [runs, seen] = [new Set(), new Set()];
  for (let moment = change - 5 * hourMs; moment < change + 50 * hourMs; moment += minuteMs) {
    const wall = moment + (moment < change ? before : after);
    if (matches(wall) && (isRhythm || !seen.has(wall))) runs.add(moment);
    seen.add(wall);
    const standsInForSkipped = moment >= change && moment < change + after - before;
    if (standsInForSkipped && matches(moment + before)) runs.add(moment);
  }
  return [...runs];
}

describe("a cron schedule's next time", () => {
  const newYork = (cron) => ({ cron, timeZone: 'America/New_York' });

  it('is an hour later on the day that clocks skip it', () => {
    const runs = runsAfter(newYork('30 2 * * *'), '2031-03-08T00:00Z', 3);
    expect(runs).to.deep.equal(['03-08T07:30', '03-09T07:30', '03-10T06:30']);
  });

  it('is found though the clocks skip every one of its times', () => {
    const runs = (schedule) => runsAfter(schedule, '2031-01-01T00:00Z', 2);
    expect(runs(newYork('30 2 * 3 0#2'))).to.deep.equal(['03-09T07:30', '03-14T07:30']);
    expect(runs({ cron: '30 2 * 3 0L', timeZone: 'Europe/Berlin' })).to.deep.equal([
      '03-30T01:30',
      '03-28T01:30',
    ]);
  });

  it('comes once in the hour that clocks repeat, while a rhythm goes on through it', () => {
    const runs = (cron) => runsAfter(newYork(cron), '2031-11-02T05:00Z', 3);
    expect(runs('30 1 * * *')).to.deep.equal(['11-02T05:30', '11-03T06:30', '11-04T06:30']);
    expect(runs('30 * * * *')).to.deep.equal(['11-02T05:30', '11-02T06:30', '11-02T07:30']);
  });

  it('is what watching the wall clock would give, from any moment around any change', () => {
    const changes = [
      ['America/New_York', '2031-03-09T07:00Z'],
      ['America/New_York', '2031-11-02T06:00Z'],
      ['Australia/Lord_Howe', '2025-10-04T15:30Z'],
      ['Australia/Lord_Howe', '2025-04-05T15:00Z'],
      ['America/Santiago', '2025-09-07T04:00Z'],
      ['America/Santiago', '2025-04-06T03:00Z'],
      ['Antarctica/Troll', '2025-03-30T01:00Z'],
      ['Antarctica/Troll', '2025-10-26T01:00Z'],
    ];
    const fields = fc.record({
      minutes: fc.subarray([0, 15, 20, 30, 40, 59], { minLength: 1, maxLength: 3 }),
      hours: fc.oneof(fc.subarray([0, 1, 2, 3, 4, 23], { minLength: 1 }), fc.constant([...Array(24).keys()])),
    });
    const minutesFromChange = fc.integer({ min: -240, max: 240 });
    const property = fc.property(
      fields,
      fc.constantFrom(...changes),
      minutesFromChange,
      (given, [timeZone, at], shift) => {
        const from = Date.parse(at) + shift * minuteMs;
        const expected = watchClock(given, timeZone, Date.parse(at)).find((run) => run > from);
        const cron = `${given.minutes} ${given.hours} * * *`;
        expect(nextRun({ cron, timeZone }, new Date(from))).to.deep.equal(new Date(expected));
      },
    );
    fc.assert(property, { seed: 15, numRuns: 600 });
  });

  it('repeats no time of day after the clock is set back, unless it had been wrong by hours', () => {
    const lastRun = new Date('2031-05-05T09:00Z');
    const after = (cron, backMs) =>
      nextRunAfterStep({ cron, timeZone: 'UTC' }, lastRun, new Date(lastRun - backMs)).toISOString();
    expect(after('0 9 * * *', hourMs)).to.equal('2031-05-06T09:00:00.000Z');
    expect(after('*/5 * * * *', hourMs)).to.equal('2031-05-05T08:05:00.000Z');
    expect(after('0 9 * * *', 49 * hourMs)).to.equal('2031-05-03T09:00:00.000Z');
  });
});
