import { expect } from 'chai';
import fc from 'fast-check';
import stringWidth from 'string-width';
import { indentedMarkdown } from '#dist/cli/screen/markdown.js';
import { createPastes } from '#dist/cli/screen/pastes.js';
import { requestCard } from '#dist/cli/screen/request-card.js';
import { Style } from '#dist/cli/screen/style.js';
import { withVariables } from '../support/handlers.js';

const madeOf = (...parts) =>
  fc
    .array(fc.constantFrom(...parts), { minLength: 1, maxLength: 60, size: 'max' })
    .map((all) => all.join(''));
const hostile = [
  '\n',
  '\r',
  '\t',
  '\u001b[2J',
  '\u202e',
  '\u200f',
  '日本語',
  ' '.repeat(70),
  'word ',
  'x'.repeat(90),
];

describe('at 80 columns', () => {
  let style;
  before(
    async () =>
      (style = await withVariables({ NO_COLOR: '1' }, () => new Style({ isTTY: true, columns: 80 }))),
  );

  function expectRows(rows, start) {
    for (const row of rows) {
      expect(row)
        .to.match(start)
        .and.not.match(/[\p{Cc}\p{Bidi_Control}]/u);
      expect(stringWidth(row), row).to.be.below(80);
    }
  }

  it('any answer stays indented, within the width, and harmless', () => {
    const markdown = madeOf(
      ...hostile,
      '\n- ',
      '\n> ',
      '\n```\n',
      '**',
      '`',
      '\n|a|b|\n|-|-|\n',
      '|',
      '&#x202e;',
      '&#27;',
      `\n${'> '.repeat(45)}`,
      '[a](b)',
    );
    fc.assert(
      fc.property(markdown, (text) => expectRows(indentedMarkdown(text, style), /^( {2}|$)/)),
      { seed: 17 },
    );
  });

  it("no row of a command reaches the frame's edge, however it is padded", () => {
    const person = { id: '1', name: 'Me', number: '1000000008' };
    fc.assert(
      fc.property(madeOf(...hostile), (command) => {
        const action = { kind: 'run', command };
        const rows = requestCard(
          { agent: person, about: { from: person }, action, choices: ['allow', 'always', 'deny'] },
          style,
        );
        expectRows(rows.slice(1, -4), /^[│┆] /);
        expect(rows.slice(1, -4).join('').replace(/[^x]/g, '')).to.equal(command.replace(/[^x]/g, ''));
      }),
      { seed: 17 },
    );
  });

  it('renders Markdown, and a table that is too wide as paragraphs', () => {
    const text = `# Title\n\n1. one\n   - \`two\`\n\n[docs](http://x/y) <b>\n\n|k|v|\n|-|-|\n|a|${'long '.repeat(16)}|`;
    expect(indentedMarkdown(text, style).slice(0, 8)).to.eql([
      '  Title',
      '',
      '  1. one',
      '     • `two`',
      '',
      '  docs (http://x/y) <b>',
      '',
      '  k: a',
    ]);
  });
});

describe('a paste', () => {
  it('is one piece of the line, however the reads cut it', () => {
    fc.assert(
      fc.property(madeOf('a', 'ğ', '\r', '\t', '[201'), fc.array(fc.nat()), (text, cuts) => {
        const { keysOf, unfold } = createPastes();
        const typed = `<\u001b[200~${text}\u001b[201~>`;
        const places = [0, ...cuts.map((cut) => cut % typed.length).sort((a, b) => a - b)];
        const keys = places.map((from, at) => keysOf(typed.slice(from, places[at + 1]))).join('');
        expect(keys).to.not.match(/\p{Cc}/u);
        expect(unfold(keys)).to.equal(`<${text.replaceAll('\r', '\n')}>`);
      }),
      { seed: 17 },
    );
  });

  it('is known by its lines coming at once, where the terminal marks none', () => {
    const { keysOf } = createPastes();
    expect(['one\r', 'one\rtwo\r', '\u001b[A\r'].map(keysOf)).to.eql([
      'one\r',
      '[paste 1: 2 lines]\r',
      '\u001b[A\r',
    ]);
  });
});
