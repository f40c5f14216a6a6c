import { execFileSync } from 'node:child_process';
import { mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from 'chai';
import { createPatch } from 'diff';
import fc from 'fast-check';
import { parseMarkdown, withoutMarks } from '#dist/shared/text/markdown.js';
import { readFiles, readLines } from '#dist/shared/text/read-diff.js';
import { splitMarkdown } from '#dist/shared/text/split-markdown.js';

const seeded = { seed: 22, numRuns: 300 };
const linesFrom = (...lines) =>
  fc.array(fc.constantFrom(...lines), { minLength: 1, maxLength: 60, size: 'max' });
const textOf = (lines) => lines.map((line) => `${line}\n`).join('');

describe('a diff', () => {
  const content = linesFrom(
    'a',
    'b',
    'c',
    '',
    '-- a/x',
    '++ b/x',
    '@@ -1 +1 @@',
    'diff --git a/x b/x',
    '\\ x',
  );

  it('gives each line its number in the old and the new file, whatever the lines look like', () => {
    const property = fc.property(content, content, (old, changed) => {
      const lines = readLines(createPatch('x', textOf(old), textOf(changed), '', '', { context: 1 }));
      for (const { text, before, after } of lines) {
        if (before) expect(old[before - 1]).to.equal(text.slice(1));
        if (after) expect(changed[after - 1]).to.equal(text.slice(1));
      }
      const numbered = (side) => lines.filter((line) => line[side]).length;
      expect(numbered('after') - numbered('before')).to.equal(changed.length - old.length);
    });
    fc.assert(property, seeded);
  });

  it('of any other shape loses no line', () => {
    const property = fc.property(content, (lines) => {
      expect(readLines(textOf(lines)).map(({ text }) => text)).to.eql(lines);
    });
    fc.assert(property, seeded);
  });

  it("of git's names each file, and lets no content pass for one", () => {
    const folder = mkdtempSync(join(tmpdir(), 'tm-diff-'));
    const git = (...args) =>
      execFileSync('git', args, { cwd: folder, encoding: 'utf8', env: { PATH: process.env.PATH } });
    const write = (name, data) => writeFileSync(join(folder, name), data);
    try {
      git('init', '--quiet');
      write('gone', 'bye\n');
      write('old name', 'the same content\n');
      git('add', '.');
      const base = git('write-tree').trim();
      rmSync(join(folder, 'gone'));
      renameSync(join(folder, 'old name'), join(folder, 'new name'));
      write('a b.txt', 'one\rdiff --git a/fake b/fake\n++ b/fake');
      write('logo', Buffer.from([0, 1]));
      write('şifre "1"', '');
      git('add', '.');
      const files = readFiles(git('diff', '--cached', base));
      expect(
        Object.fromEntries(files.map(({ path, lines }) => [path, lines.map(({ text }) => text)])),
      ).to.eql({
        'a b.txt': [
          'new file mode 100644',
          '@@ -0,0 +1,2 @@',
          '+one\rdiff --git a/fake b/fake',
          '+++ b/fake',
          '\\ No newline at end of file',
        ],
        gone: ['deleted file mode 100644', '@@ -1 +0,0 @@', '-bye'],
        logo: ['new file mode 100644', 'Binary files /dev/null and b/logo differ'],
        'new name': ['similarity index 100%', 'rename from old name'],
        'şifre "1"': ['new file mode 100644'],
      });
    } finally {
      rmSync(folder, { recursive: true });
    }
  });
});

describe('Markdown', () => {
  const codeIn = (text) =>
    parseMarkdown(text)
      .flatMap(({ token }) => (token.type === 'fence' ? token.content : []))
      .join('');
  const wordsIn = (text) => withoutMarks(text).match(/word\d/g) ?? [];

  it('in parts is short in each, and has the same words and the same code', () => {
    const lines = linesFrom('word1 and more', 'word2', '', '', '```', '```js', '````', '~~~', '# word3');
    const property = fc.property(lines.map(textOf), (text) => {
      const parts = splitMarkdown(text, 20);
      expect(Math.max(...parts.map(({ length }) => length))).to.be.below(100);
      expect(parts.flatMap(wordsIn)).to.eql(wordsIn(text));
      expect(parts.map(codeIn).join('')).to.equal(codeIn(text));
    });
    fc.assert(property, seeded);
  });

  it('with no marks is one harmless line', () => {
    const text = '# A *title*\n\n- `one`\n- [two](https://x.example)\nthree &#x202e;\n\n```\n<b>\n```';
    expect(withoutMarks(text)).to.equal('A title one two three <b>');
  });
});
