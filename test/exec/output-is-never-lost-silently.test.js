import { expect } from 'chai';
import * as fc from 'fast-check';
import { Output } from '#dist/sdk/exec/host/output.js';

const seeded = { seed: 6, numRuns: 300 };
const piece = fc.string({ unit: fc.constantFrom('a', 'b', '\n', 'ğ', '😀'), minLength: 1, maxLength: 30 });
const cap = fc.integer({ min: 1, max: 60 });

function outputOf(pieces, chars) {
  const output = new Output({ maxOutputChars: chars, pendingMaxOutputChars: chars });
  for (const text of pieces) output.append('stdout', text);
  return output;
}

const numbered = (count) => Array.from({ length: count }, (_, line) => `${line}\n`);

describe("a session's output", () => {
  it('keeps as much of the end as fits, in whole characters, and counts the rest', () => {
    fc.assert(
      fc.property(fc.array(piece), cap, (pieces, chars) => {
        const whole = pieces.join('');
        const output = outputOf(pieces, chars);
        for (const { output: kept, dropped = 0 } of [output.all(), output.poll()]) {
          expect(kept).to.equal(whole.slice(dropped));
          expect(kept.length).to.be.within(Math.min(whole.length, chars - 1), chars);
          expect(kept.isWellFormed()).to.equal(true);
        }
        expect(output.poll()).to.deep.equal({ output: '' });
      }),
      seeded,
    );
  });

  it('gives every line the same offset, whatever was dropped before it', () => {
    fc.assert(
      fc.property(fc.array(piece), cap, (pieces, chars) => {
        const lines = pieces
          .join('')
          .split(/(?<=\n)/)
          .filter(Boolean);
        const output = outputOf(pieces, chars);
        const { offset: firstKept, totalLines, output: kept } = output.page({ offset: 0 });
        expect(totalLines).to.equal(lines.length);
        expect(kept).to.equal(output.all().output);
        for (const [offset, line] of lines.entries()) {
          if (offset !== firstKept)
            expect(output.page({ offset, limit: 1 }).output).to.equal(offset < firstKept ? '' : line);
        }
      }),
      seeded,
    );
  });

  it('does not let a flood on stdout push out what stderr said', () => {
    const output = outputOf(['first'], 8);
    output.append('stderr', '[error]');
    output.append('stdout', '0123456789');
    expect(output.poll()).to.deep.equal({ output: '[error]23456789', dropped: 7 });
  });

  it('shows the last 200 lines by default, and says how to page', () => {
    const output = outputOf(numbered(500), 10_000);
    const end = output.page({});
    expect(end).to.include({ output: numbered(500).slice(300).join(''), offset: 300, totalLines: 500 });
    expect(end.hint).to.include('offset');
    expect(output.page({ limit: 2 }).output).to.equal('498\n499\n');
    expect(output.page({ offset: 10 })).to.deep.equal({
      output: numbered(500).slice(10).join(''),
      offset: 10,
      totalLines: 500,
    });
    expect(output.page({ offset: 900 }).output).to.equal('');
  });

  it('says where the kept output starts when the lines asked for are gone', () => {
    const page = outputOf(numbered(500), 40).page({ offset: 0, limit: 5 });
    expect(page).to.include({ output: '', dropped: 1850 });
    expect(page.hint).to.include('line 490');
  });
});
