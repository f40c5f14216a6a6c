import { expect } from 'chai';
import * as fc from 'fast-check';
import { fitPage, toBoundedJson } from '#dist/cli/mcp/bounds.js';
import { mcpLimits } from '#dist/cli/mcp/limits.js';

const seeded = { seed: 8686, numRuns: 100 };
const longText = fc
  .tuple(fc.string({ unit: fc.constantFrom('a', '"', '\u0001', 'ğ', '😀'), minLength: 1 }), fc.nat(6000))
  .map(([unit, times]) => unit.repeat(times));

describe("an MCP tool's result", () => {
  it('is left as it is when it fits, less its empty fields', () => {
    expect(toBoundedJson({ id: 'x', next: null, messages: [] })).to.equal('{"id":"x","messages":[]}');
  });

  it('keeps the start and the end of a long text in whole characters, and counts the rest', () => {
    fc.assert(
      fc.property(longText, (output) => {
        const json = toBoundedJson({ sessionId: 'abc', output });
        expect(Buffer.byteLength(json)).to.be.at.most(mcpLimits.resultBytes);
        const result = JSON.parse(json);
        expect(result.sessionId).to.equal('abc');
        if (!result.truncated) return void expect(result.output).to.equal(output);
        const [start, count, end] = result.output.split(/\n\[(\d+) characters left out\]\n/);
        expect(output.startsWith(start) && output.endsWith(end)).to.equal(true);
        expect(start.length + Number(count) + end.length).to.equal(output.length);
        expect(result.output.isWellFormed()).to.equal(true);
      }),
      seeded,
    );
  });

  it('shortens a list whose texts are all short, and counts the rest', () => {
    const sessions = Array.from({ length: 1000 }, (_, index) => ({ index, command: 'x'.repeat(100) }));
    const json = toBoundedJson({ sessions });
    const kept = JSON.parse(json).sessions;
    expect(Buffer.byteLength(json)).to.be.at.most(mcpLimits.resultBytes);
    expect(kept.pop()).to.equal(`[${1000 - kept.length} more left out]`);
    expect(kept).to.deep.equal(sessions.slice(0, kept.length));
  });

  it('pages through every item once, however large the items are', () => {
    fc.assert(
      fc.property(fc.array(fc.nat(20_000)), (sizes) => {
        const all = sizes.map((size, index) => ({ index, text: 'x'.repeat(size) }));
        const read = [];
        for (let after = '-1'; after !== null;) {
          const { items, next } = fitPage(all.slice(Number(after) + 1), ({ index }) => String(index));
          if (items.length > 1)
            expect(items.map((item) => JSON.stringify(item)).join('')).to.have.length.at.most(
              mcpLimits.pageBytes,
            );
          read.push(...items);
          after = next;
        }
        expect(read).to.deep.equal(all);
      }),
      seeded,
    );
  });
});
