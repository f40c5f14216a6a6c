import { expect } from 'chai';
import fc from 'fast-check';
import { DateTime } from 'luxon';
import { loadPriceList } from '#dist/sdk/agents/cost/prices.js';
import { usageOf } from '#dist/sdk/agents/cost/usage.js';
import { kindOfRefusal } from '#dist/sdk/agents/refusals/kind.js';
import { statedResetTime } from '#dist/sdk/agents/refusals/reset-time.js';
import { withVariables } from '../support/handlers.js';

describe("a provider's error", () => {
  const kinds = [
    ['OAuth session expired and could not be refreshed', 'login'],
    ['Invalid API key · Please run /login', 'login'],
    ['Credit balance is too low', 'account'],
    ['This organization has been disabled.', 'account'],
    ['You’ve hit your usage limit.', 'quota'],
    ['API Error: 529 {"type":"overloaded_error"}', 'overload'],
    ['Selected model is at capacity.', 'overload'],
    ['prompt is too long: 203,529 tokens', undefined],
    ["ENOENT: open '/repo/src/login.ts'", undefined],
    ['Cannot parse src/rate-limit.ts', undefined],
    ["You've reached your context limit", undefined],
    ['EDQUOT: disk quota exceeded', undefined],
  ];
  for (const [text, kind] of kinds)
    it(`"${text}" is ${kind ?? "the job's own"}`, () => expect(kindOfRefusal({ text })).to.equal(kind));

  it('is known by its signals before its words', () => {
    expect(kindOfRefusal({ text: 'rate limit', httpStatus: 529 })).to.equal('overload');
    expect(kindOfRefusal({ text: 'log in again', httpStatus: 401, kind: 'quota' })).to.equal('quota');
  });

  const now = Date.parse('2027-03-13T20:00:00Z');
  const times = [
    ['resets 4pm (UTC)', '2027-03-14T16:00:00Z'],
    ['resets 10:23pm (UTC)', '2027-03-13T22:23:00Z'],
    // The clocks there go forward that night.
    ['resets 9am (America/New_York)', '2027-03-14T13:00:00Z'],
    ['resets Mar 20, 5pm (Asia/Tokyo)', '2027-03-20T08:00:00Z'],
    ['or try again at 3:35 AM.', '2027-03-14T00:35:00Z'],
    ['try again at Mar 15th, 2027 1:05 PM.', '2027-03-15T10:05:00Z'],
    // It has only just gone by, so it is not tomorrow's.
    ['try again at 10:59 PM.', '2027-03-13T19:59:00Z'],
    ['You will regain access on 2027-04-01 at 00:00 UTC.', '2027-04-01T00:00:00Z'],
    ['Please try again in 1m6.5s.', '2027-03-13T20:01:06.500Z'],
    ['Try again in 2 days and 3 hours', '2027-03-15T23:00:00Z'],
    ['Your quota will reset after 2h5m.', '2027-03-13T22:05:00Z'],
    ['usage limit reached|1805000000', '2027-03-14T04:53:20Z'],
    ['try again in about 1 week 2 days', '2027-03-22T20:00:00Z'],
    ['resets Mon 9am (UTC)', '2027-03-15T09:00:00Z'],
    ['Please try again later.', undefined],
  ];
  for (const [text, time] of times)
    it(`"${text}" names ${time ?? 'no time'} to a machine in Istanbul`, async () => {
      const read = await withVariables({ TZ: 'Europe/Istanbul' }, () => statedResetTime(text, now));
      expect(read).to.equal(time && Date.parse(time));
    });

  it('names the next such clock time, in any zone and on any day', () => {
    const zone = fc.constantFrom('UTC', 'Asia/Kolkata', 'America/Los_Angeles', 'Pacific/Auckland');
    fc.assert(
      fc.property(zone, fc.nat(365 * 1440), fc.integer({ min: 90, max: 22 * 60 }), (zone, from, minutes) => {
        const at = now + from * 60_000;
        const reset = DateTime.fromMillis(at + minutes * 60_000, { zone, locale: 'en-US' });
        fc.pre(reset.getPossibleOffsets().length === 1);
        expect(statedResetTime(`resets ${reset.toFormat('h:mma').toLowerCase()} (${zone})`, at)).to.equal(
          reset.toMillis(),
        );
      }),
      { seed: 1, numRuns: 200 },
    );
  });
});

describe("a run's cost", () => {
  const tokens = (model, calls = 1) => ({
    model,
    calls,
    input: 100_000 * calls,
    output: 1000 * calls,
    cacheRead: 50_000 * calls,
    cacheWrite: 0,
  });
  const costOf = async (spend, own = {}) => usageOf(spend, await loadPriceList(own)).costUsd;

  it("is the program's own figure, else the operator's price, else the library's", async () => {
    const own = { 'gpt-4o': { input: 1, output: 2 } };
    expect(await costOf({ tokens: [tokens('gpt-4o')], costUsd: 9 }, own)).to.equal(9);
    expect(await costOf({ tokens: [tokens('openai/gpt-4o')] }, own)).to.equal(0.102);
    // $2.50 fresh, $1.25 cached and $10 out, for a million.
    expect(await costOf({ tokens: [tokens('gpt-4o')] })).to.equal(0.1975);
  });

  it('is unknown, and no crash, for figures that cannot be true', async () => {
    expect(await costOf({ tokens: [{ ...tokens('gpt-4o'), cacheRead: -5 }] })).to.equal(undefined);
  });

  it('is unknown if any of its models has no price', async () => {
    expect(await costOf({ tokens: [tokens('gpt-4o'), tokens('no-such-model')] })).to.equal(undefined);
  });

  it('does not take many short prompts for one long and dearer one', async () => {
    const [one, ten] = await Promise.all(
      [1, 10].map((calls) => costOf({ tokens: [tokens('gemini-2.5-pro', calls)] })),
    );
    expect(ten).to.be.closeTo(one * 10, 1e-8);
  });
});
