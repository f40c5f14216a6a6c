import { execFileSync } from 'node:child_process';
import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import fc from 'fast-check';
import { needOf, ruleOn } from '#dist/sdk/agents/access/rules.js';
import { wordsOfCommand } from '#dist/sdk/agents/access/shell-words.js';
import { lineOfShell } from '#dist/sdk/agents/drivers/codex/shell-line.js';
import { useFolder } from '../support/handlers.js';

const run = (command, cwd) => ({ kind: 'run', command, cwd });
const edit = (...paths) => ({ kind: 'edit', paths });
const read = (...paths) => ({ kind: 'read', paths });

describe('the rules of access', () => {
  const temporary = useFolder();
  let folder;
  before(() => {
    folder = join(temporary.root(), 'work');
    mkdirSync(join(folder, 'src'), { recursive: true });
    mkdirSync(join(folder, '.git'));
    symlinkSync('/etc', join(folder, 'src', 'inner'));
    symlinkSync('/etc', join(folder, 'out'));
    symlinkSync('/no/such/file', join(folder, 'dangling'));
    symlinkSync('src', join(folder, 'in'));
  });

  it('give each level its row', () => {
    const actions = [read('a'), edit('a'), run('npm test -- --watch'), run('npm publish'), { kind: 'other' }];
    const row = (level) =>
      actions.map((action) => ruleOn(action, { level, folder, prefixes: [['npm', 'test']] }));
    expect(['read', 'ask', 'edit', 'full'].map((level) => row(level).join(' '))).to.eql([
      'allow refuse refuse refuse refuse',
      'allow ask allow ask ask',
      'allow allow allow ask ask',
      'allow allow allow allow allow',
    ]);
  });

  it('let it ask those that it talks to at every level, and send only what it may read', () => {
    const talksTo = { tm: '/own/tm', names: ['reviewer', 'Ada L'] };
    const allowed = (line) => ruleOn(run(line), { level: 'read', folder, prefixes: [], talksTo }) === 'allow';
    const asking = [
      "/own/tm ask reviewer 'Is this right?\nLook at $HOME.'",
      "/own/tm ask 'Ada L' Hello --attach src/a --timeout 10m",
      "git diff HEAD | /own/tm ask reviewer 'Review this' --stdin",
      '/own/tm wait 01a2c9ad-53ff-720f-9841-05b7fd179ab1',
    ];
    expect(asking.filter(allowed)).to.eql(asking);
    const others = [
      ...['tm ask reviewer Hi', '/own/tm ask other Hi', '/own/tm send reviewer Hi', '/own/tm wait other'],
      ...['--attach ../a', '--attach out/passwd', '--attach=../a', "--attach '~/a'", '--attach *', '--attach']
        .concat(['--server http://127.0.0.1:1', '--config a', '-c', '; rm a', '"$(id)"', '> a'])
        .map((more) => `/own/tm ask reviewer Hi ${more}`),
      'cat /etc/passwd | /own/tm ask reviewer --stdin',
      'cd /etc && /own/tm ask reviewer Hi --attach passwd',
    ];
    expect(others.filter(allowed)).to.eql([]);
    expect(ruleOn(run(asking[0]), { level: 'edit', folder, prefixes: [] })).to.equal('ask');
  });

  const needs = {
    read: [
      ...[read('src/new/a'), read('.git/config'), read('in/a'), run('cat ../a', 'src')],
      ...["nl -ba a | sed -n '1,20p'", 'rg -n "a|b" src && git diff --stat', "find . -name '*.ts'"].map(
        (line) => run(line),
      ),
    ],
    edit: [edit('src/new/a'), edit('.gitignore', '..a'), edit('in/a')],
    prefix: [
      ...[
        'cat ../a',
        'cat out/passwd',
        'cat out/../a',
        'cat ~/.ssh/id',
        'cat *',
        'grep -f/etc/passwd a',
        'grep -R a .',
      ],
      ...[
        'rg --pre=sh a',
        'rg -nL a',
        'find . -delete',
        'sed -n 1p -i a',
        "sed -n 'w b' a",
        'git diff --outp=a',
      ],
      ...[
        'git -c core.pager=sh log',
        'git push',
        './cat a',
        'A=1 cat a',
        'wc --files0-from=a',
        'constructor',
      ],
    ].map((line) => run(line)),
    full: [
      ...[
        edit(),
        edit('../a'),
        edit('a', '/etc/a'),
        edit('out/a'),
        edit('dangling'),
        edit('a/'.repeat(100_000)),
        edit('new/../../a'),
        edit('~/a'),
      ],
      ...[
        edit('.git/hooks/x'),
        edit('src/.GIT'),
        edit('.claude/settings.json'),
        edit('.mcp.json'),
        read('out/passwd'),
      ],
      ...[
        run('ls', '/'),
        run('cat a > b'),
        run('cat a; rm b'),
        run('cat $HOME'),
        run('cat a\nrm b'),
        run(''),
      ],
    ],
  };
  for (const [need, actions] of Object.entries(needs))
    it(`know what needs ${need}`, () => {
      expect(actions.filter((action) => needOf(action, folder) !== need)).to.eql([]);
    });

  it('take the usual ways to look around for reading, and none that could leave', () => {
    const reads = (line, from = folder) => needOf(run(line), from) === 'read';
    const good = [
      'git diff HEAD~1 HEAD^',
      "rg -n '/api/users' src",
      'rg a 2>/dev/null | sort -u',
      'cd src && ls 2>&1',
    ];
    const bad = [
      'cd src; cat inner/passwd',
      'cd out',
      'cd ..',
      'cd',
      'rg a /etc',
      'ls 2>/dev/nullx',
      'sort -o a',
      'cat a=~/b',
    ];
    expect([...good, ...bad].filter((line) => reads(line))).to.eql(good);
    expect(reads('git diff', join(folder, 'src'))).to.equal(false);
    expect([edit('Head/a.ts'), edit('a/HEAD')].map((action) => needOf(action, folder))).to.eql([
      'edit',
      'full',
    ]);
  });

  it('match a prefix by whole words, and in no line that does more', () => {
    const allowed = (line) =>
      ruleOn(run(line), { level: 'edit', folder, prefixes: [['npm', 'test']] }) === 'allow';
    const good = ['npm test', ' npm  "test" -- -g \'a; b\'\n', 'npm test src/*.js'];
    const more = [
      '&& id',
      '; id',
      '| id',
      '& id',
      '> a',
      '2>&1',
      '< a',
      '$(id)',
      '`id`',
      '"$(id)"',
      '<(id)',
      '\nid',
      '\\\n; id',
      "'",
    ];
    const bad = ['npm testing', 'npm', 'X=1 npm test', ...more.map((rest) => `npm test ${rest}`)];
    expect([...good, ...bad].filter(allowed)).to.eql(good);
  });

  it('split a line into the words that bash does, or not at all', () => {
    const piece = fc.constantFrom(...'ab =\\\'"\t', "'", '"', ' ', ...'$`;|&<(#{!\n', 'ş');
    const lines = fc
      .sample(fc.array(piece, { maxLength: 7 }), { seed: 1, numRuns: 20_000 })
      .map((pieces) => `x ${pieces.join('')}`);
    const understood = [...new Set(lines)].filter(wordsOfCommand);
    expect(understood.length).to.be.above(300);
    const script = `x() { printf '%s\\1' x "$@"; printf '\\0'; }\n${understood.join('\n')}\n`;
    const byBash = execFileSync('bash', [], { input: script, encoding: 'utf8' }).split('\0').slice(0, -1);
    expect(understood.map(wordsOfCommand)).to.eql(byBash.map((words) => words.split('\u0001').slice(0, -1)));
  });

  it("look through Codex's shell only if it is the system's", () => {
    expect(lineOfShell(`/bin/zsh -lc "sed -n '1p' \\"a b\\""`)).to.equal(`sed -n '1p' "a b"`);
    for (const line of ["./bash -c 'ls'", "/tmp/bin/sh -c 'ls'", "/bin/sh -c 'ls' x"])
      expect(lineOfShell(line)).to.equal(line);
  });
});
