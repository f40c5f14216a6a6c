import { expect } from 'chai';
import fc from 'fast-check';
import { fromMarkdown } from '#dist/cli/bridges/telegram/text/markdown.js';
import { rich, unstyled } from '#dist/cli/bridges/telegram/text/rich.js';
import { split } from '#dist/cli/bridges/telegram/text/split.js';
import { typedText } from '#dist/cli/bridges/telegram/text/typed.js';
import { styled } from './bot-api/phone.js';
import { checkText } from './bot-api/text-rules.js';

const messagesOf = (markdown) => split(rich(fromMarkdown(markdown)));
const ink = (text) => text.replace(/\s/g, '');

describe('Markdown in Telegram', () => {
  it('makes no command or mention of words in two styles, or with no styles at all', () => {
    const codeIn = ({ text, entities }) =>
      entities.flatMap(({ type, offset, length }) =>
        type === 'code' ? text.slice(offset, offset + length) : [],
      );
    expect(codeIn(rich(fromMarkdown('/**cancel** @*all*')))).to.eql(['/', '@']);
    expect(unstyled(rich(fromMarkdown('/cancel, @all or a/b'))).text).to.equal(
      '/\u2060cancel, @\u2060all or a/b',
    );
  });

  const cases = {
    '# Title\n\n*a* **b** ~~c~~ `d`': [
      'Title\n\na b c d',
      { bold: ['Title', 'b'], italic: ['a'], strikethrough: ['c'], code: ['d'] },
    ],
    '- a\n  - b\n  - c\n- d\n\n3. e\n4. f': ['• a\n    • b\n    • c\n• d\n\n3. e\n4. f', {}],
    '> a\n> > b': ['a\n\nb', { blockquote: ['a\n\nb'] }],
    '**a `b` c**': ['a b c', { bold: ['a ', ' c'], code: ['b'] }],
    '| a | b |\n|-|-|\n| 10 | 2 |': ['a   b\n10  2', { pre: ['a   b\n10  2'] }],
    [`| a | b |\n|-|-|\n| ${'x'.repeat(50)} | 2 |`]: [`a: ${'x'.repeat(50)}\nb: 2`, { bold: ['a: ', 'b: '] }],
    '[web](https://example.com) [file](/src/a.ts) [me](tg://user?id=1) [here](http://localhost:3000)': [
      'web file (/src/a.ts) me (tg://user?id=1) here (http://localhost:3000)',
      { text_link: ['web'] },
    ],
    'Press /cancel or ask @channel, and/or a@b.c': [
      'Press /cancel or ask @channel, and/or a@b.c',
      { code: ['/cancel', '@channel'] },
    ],
    '<b>a</b> snake_case_name 2 * 3 &#x202e;x **open': [
      '<b>a</b> snake_case_name 2 * 3 x **open',
      { bold: [], italic: [] },
    ],
    '[a]: https://example.com': ['[a]: https://example.com', {}],
  };
  for (const [markdown, [text, styles]] of Object.entries(cases))
    it(`shows ${JSON.stringify(markdown.slice(0, 50))}`, () => {
      const [message] = messagesOf(markdown);
      expect(message.text).to.equal(text);
      for (const [type, stretches] of Object.entries(styles))
        expect(styled(message, type), type).to.eql(stretches);
    });

  it('moves a block of code that fits a message to the next, whole', () => {
    const block = Array(300).fill('\tcall();').join('\n\n');
    const [first, second] = messagesOf(`${'word '.repeat(500)}\n\n\`\`\`js\n${block}\n\`\`\``);
    expect([first.entities, second]).to.eql([
      [],
      { text: block, entities: [{ type: 'pre', offset: 0, length: block.length, language: 'js' }] },
    ]);
  });

  it('keeps every style of a text that has more than a message takes, and every emoji whole', () => {
    expect(messagesOf('**a** '.repeat(250)).map(({ entities }) => entities.length)).to.eql([100, 100, 50]);
    for (const { text } of messagesOf(`x${'👨‍👩‍👧'.repeat(2000)}`)) expect(text).to.match(/^x?(👨‍👩‍👧)+$/u);
  });

  it('gives only messages that Telegram takes, and loses nothing but white space', () => {
    const bits = [
      '**',
      '*',
      '`',
      '~~',
      '\n',
      '\n\n',
      '\n```js\n',
      '\n> ',
      '\n- ',
      '\n# ',
      '\n|a|b|\n|-|-|\n|',
      ' ',
      '\u00a0',
      '😀',
      'e\u0301',
      '\u0301',
      '\ud83d',
      '\0',
      '@a ',
      ' /b',
      'word',
      '[',
      '](https://example.com/x)',
      '](a)',
      `[l](https://example.com/${'y'.repeat(1900)})`,
      '![',
      '**b** ',
    ];
    const stretch = fc
      .tuple(fc.constantFrom(...bits), fc.constantFrom(1, 1, 1, 1, 1, 2, 120, 2100))
      .map(([bit, times]) => bit.repeat(bit.length * times > 20_000 ? 5 : times));
    const property = fc.property(fc.array(stretch, { maxLength: 25, size: 'max' }), (stretches) => {
      const whole = rich(fromMarkdown(stretches.join('')));
      const messages = split(whole);
      messages.forEach(checkText);
      expect(ink(messages.map(({ text }) => text).join(''))).to.equal(ink(whole.text));
      for (const type of ['pre', 'bold', 'text_link'])
        expect(ink(messages.flatMap((message) => styled(message, type)).join(''))).to.equal(
          ink(styled(whole, type).join('')),
        );
      for (const block of styled(whole, 'pre').filter(({ length }) => length <= 4096))
        expect(messages.some(({ text }) => text.includes(block.trim()))).to.equal(true);
    });
    fc.assert(property, { seed: 21, numRuns: 150 });
  });

  it('gives an agent back the code and the links that a person typed', () => {
    const entities = [
      { type: 'text_link', offset: 3, length: 4, url: 'https://example.com' },
      { type: 'pre', offset: 8, length: 7, language: 'md' },
      { type: 'bold', offset: 16, length: 3 },
    ];
    expect(typedText({ text: '😀 this a ``` b end', entities })).to.equal(
      '😀 [this](https://example.com) \n````md\na ``` b\n````\n end',
    );
  });
});
