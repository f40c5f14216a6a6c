import { expect } from 'chai';
import * as fc from 'fast-check';
import { duration, moment } from '#dist/cli/input/values.js';
import { checkDigit, parseIdentityReference } from '#dist/shared/contract/references.js';
import { cutToBytes, splitByBytes, stripControls, toStorable } from '#dist/shared/text/text.js';

const holds = (...property) => fc.assert(fc.property(...property), { seed: 7, numRuns: 500 });
const awkward = fc.string({
  unit: fc.constantFrom(
    'a',
    'ğ',
    '€',
    '😀',
    '\0',
    '\ud83d',
    '\ude00',
    '\u001b',
    '[',
    ']',
    '2J',
    '\u009b',
    '\u0007',
    '\r',
    '\n',
    '\u202e',
  ),
});

describe('a number', () => {
  const numbers = fc
    .integer({ min: 100_000_000, max: 999_999_999 })
    .map((digits) => `${digits}${checkDigit(String(digits))}`);

  it('is read with any spaces and dashes', () => {
    expect(parseIdentityReference('123 456-789\u00a07')).to.equal('1234567897');
    holds(
      numbers,
      fc.nat(10),
      fc.constantFrom(' ', '-', '–'),
      (number, at, mark) => parseIdentityReference(number.slice(0, at) + mark + number.slice(at)) === number,
    );
  });

  it('is refused with any one digit wrong', () =>
    holds(numbers, fc.nat(9), fc.integer({ min: 1, max: 9 }), (number, at, by) => {
      const mistyped = [...number].with(at, (Number(number[at]) + by) % 10).join('');
      expect(() => parseIdentityReference(mistyped)).to.throw('check digit');
    }));
});

describe('text that the product cuts', () => {
  it('is the longest storable start that fits', () =>
    holds(awkward, fc.nat(20), (text, maxBytes) => {
      const characters = [...toStorable(text)];
      const cut = cutToBytes(text, maxBytes);
      const kept = [...cut].length;
      expect(cut).to.equal(characters.slice(0, kept).join(''));
      expect(Buffer.byteLength(cut)).to.be.at.most(maxBytes);
      if (kept < characters.length) expect(Buffer.byteLength(cut + characters[kept])).to.be.above(maxBytes);
    }));

  it('joins to the whole again when it is split', () =>
    holds(
      awkward,
      fc.integer({ min: 4, max: 12 }),
      (text, maxBytes) => splitByBytes(text, maxBytes).join('') === toStorable(text),
    ));

  it('cannot drive a terminal', () => {
    expect(stripControls('a\u001b[2Jb\u001b]0;title\u0007c\rd\te\n')).to.equal('abcd\te\n');
    holds(awkward, (text) => !/(?!\n)[\p{Cc}\u202e]/u.test(stripControls(text)));
  });
});

describe('durations and times', () => {
  it('are read as people type them', () => {
    expect(['90s', '10m', '2h', '30d', '1h30m', '1.5s', '250ms', '0'].map(duration)).to.eql([
      90_000, 600_000, 7_200_000, 2_592_000_000, 5_400_000, 1500, 250, 0,
    ]);
    expect(moment('10m')).to.eql({ inMs: 600_000 });
    for (const typed of [
      '2030-01-31T06:00:00Z',
      '2030-01-31t06:00z',
      '2030-01-31T09:00+03:00',
      '2030-01-31 09:00:00 +0300',
      '2030-01-31T01:00-05',
    ]) {
      expect(moment(typed), typed).to.eql({ at: '2030-01-31T06:00:00.000Z' });
    }
  });

  it('are refused where they could mean two things, or nothing', () => {
    for (const typed of ['90', '-5s', '5 minutes', '', '1e3s'])
      expect(() => duration(typed), typed).to.throw('unit');
    for (const typed of ['2030-01-31T09:00', '2030-01-31'])
      expect(() => moment(typed), typed).to.throw('zone');
    for (const typed of ['2030-02-30T09:00Z', '2030-13-01T09:00Z', '2030-01-31T25:00Z'])
      expect(() => moment(typed), typed).to.throw('no such time');
  });
});
