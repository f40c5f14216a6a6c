import { expect } from 'chai';
import * as fc from 'fast-check';
import { sessionName } from '#dist/sdk/exec/host/session-name.js';
import { TerminalState } from '#dist/sdk/exec/host/terminal-state.js';
import { encodeKey } from '#dist/sdk/exec/keys.js';

describe('key names', () => {
  it('send what an xterm sends', () => {
    const expected = {
      ...{
        Enter: '\r',
        enter: '\r',
        Tab: '\t',
        BTab: '\x1b[Z',
        'S-Tab': '\x1b[Z',
        Escape: '\x1b',
        BSpace: '\x7f',
      },
      ...{
        Up: '\x1b[A',
        Home: '\x1b[H',
        'C-Left': '\x1b[1;5D',
        'S-M-Up': '\x1b[1;4A',
        DC: '\x1b[3~',
        NPage: '\x1b[6~',
      },
      ...{ F1: '\x1bOP', F5: '\x1b[15~', 'S-F5': '\x1b[15;2~', F12: '\x1b[24~' },
      ...{
        'C-c': '\x03',
        'C-C': '\x03',
        '^d': '\x04',
        'C-[': '\x1b',
        'C-Space': '\0',
        'M-x': '\x1bx',
        'C-M-a': '\x1b\x01',
      },
      ...{ 'M--': '\x1b-', 'M-Enter': '\x1b\r', q: 'q', '^': '^', '-': '-', ğ: 'ğ', '😀': '😀' },
    };
    expect(Object.fromEntries(Object.keys(expected).map((key) => [key, encodeKey(key)]))).to.deep.equal(
      expected,
    );
  });

  it('are unknown unless a terminal has that key', () => {
    for (const key of ['', 'Entr', 'hello', 'F13', 'C-', 'C-1', 'Ctrl-c', 'constructor']) {
      expect(encodeKey(key), key).to.equal(undefined);
    }
  });

  it('follow the cursor mode, however the request for it is split across reads', () => {
    const pieces = fc.constantFrom(
      '\x1b[?1h',
      '\x1b[?1l',
      '\x1b[?1049;1h',
      '\x1b[?12h',
      '\x1b[?2004l',
      '\x1b[6n',
      'x',
    );
    fc.assert(
      fc.property(fc.array(pieces), fc.integer({ min: 1, max: 9 }), (printed, size) => {
        const state = new TerminalState();
        const answers = (printed.join('').match(new RegExp(`.{1,${size}}`, 'g')) ?? []).map((read) =>
          state.read(read),
        );
        const application = printed.findLast((piece) => /[?;]1[hl]/.test(piece))?.endsWith('h');
        expect(encodeKey('Up', state.applicationCursor)).to.equal(application ? '\x1bOA' : '\x1b[A');
        expect(answers.join('')).to.equal(
          '\x1b[1;1R'.repeat(printed.filter((piece) => piece === '\x1b[6n').length),
        );
      }),
      { seed: 6, numRuns: 300 },
    );
  });
});

describe("a session's name", () => {
  it('is the verb and its target, and nothing that may be a secret', () => {
    const expected = {
      'npm run build': 'npm build',
      'cd web && CI=1 npx vitest run': 'vitest run',
      '/usr/bin/python3 ./scripts/train.py --epochs 3': 'python3 train.py',
      'sleep 30; echo done': 'sleep 30',
      'API_KEY="a secret" make test | tee log': 'make test',
      'mysql -p secret': 'mysql',
      'curl https://example.com/secret': 'curl',
      "echo 'a secret'": 'echo',
      '"$EDITOR"': 'command',
    };
    for (const [command, name] of Object.entries(expected))
      expect(sessionName(command), command).to.equal(name);
  });
});
