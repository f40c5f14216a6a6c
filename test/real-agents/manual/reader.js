// Somebody who types a page's commands, one after another, each into a real terminal.
import { delimiter } from 'node:path';
import { expect } from 'chai';
import { blocksOf } from '../../docs/pages.js';
import { tmScript } from '../../support/cli.js';
import { Repo } from '../../support/git.js';
import { openTerminal } from '../../support/terminal.js';

/** What each command that goes on running shows once it has started. */
const lasting = [
  [/ worker run /, 'Ready: '],
  [/^tm serve/, 'http://'],
  [/^tm up$/, 'Ready at'],
  [/^tm chat/, '/help lists'],
  [/^tm watch/, 'Watching'],
  [/ --follow$/, '── '],
  [/^tm notify run/, 'notifying'],
  [/^tm telegram run/, 'is listening'],
];

export class Reader {
  /** Each placeholder, with its value or a function of the command that gives it. */
  fill = {};
  /** For a part of a command, what must happen before it, and the exit code that it has if that is not 0. */
  before = {};
  exits = {};
  /** What the last command printed. */
  printed = '';
  #running = [];
  #shellState = [];

  constructor(page, machine, server) {
    Object.assign(this, { page, machine, server, repo: new Repo(machine.folder) });
    machine.write('../bin/tm', `#!/bin/sh\nexec '${process.execPath}' '${tmScript}' "$@"\n`, 0o755);
    machine.write('../home/.curlrc', 'fail-with-body\nno-progress-meter\n');
    const PATH = [machine.path('../bin'), process.env.PATH].join(delimiter);
    this.env = machine.cli.environment({ ...machine.options().env, XDG_DATA_HOME: '', TERM: 'xterm', PATH });
    const manifest = { name: 'shop', scripts: { test: 'true', build: 'sleep 1; echo built' } };
    this.repo.commit({
      'package.json': JSON.stringify(manifest),
      'package-lock.json': JSON.stringify({
        name: 'shop',
        lockfileVersion: 3,
        packages: { '': { name: 'shop' } },
      }),
      '.gitignore': '.env\nnode_modules\n',
      '.env': '',
      'build.log': 'It failed.\n',
    });
  }

  /** The person whom a plain `tm` acts as. */
  async signIn() {
    this.me = await this.server.identity('Me', 'human');
    this.machine.cli.profile('default', this.me);
    return this.me;
  }

  /** An agent of theirs. With a handler, it has a worker. */
  async own(name, handler, options) {
    const identity = await this.me.agents.create(name);
    await this.me.runtimes.apply(`${name}/assistant`, { policy: options?.policy ?? {} });
    const agent = Object.assign(this.server.client((await this.me.agents.token(name)).token), identity);
    if (handler) await this.server.worker(agent, { handler, checks: options?.checks ?? {} });
    return agent;
  }

  /** Saves the page's first block in that language which holds `part`. */
  save(name, language, part = '') {
    this.machine.write(
      name,
      blocksOf(this.page, language).find((text) => text.includes(part)),
    );
  }

  async type(shown) {
    const applying = (table) => Object.keys(table).filter((part) => shown.includes(part));
    for (const part of applying(this.before)) await this.before[part]();
    let line = shown;
    for (const part of applying(this.fill)) {
      const value = this.fill[part];
      line = line.replaceAll(part, typeof value === 'function' ? await value(shown) : value);
    }
    if (/^(cd|export) /.test(line)) return void this.#shellState.push(line);
    const [, started] = lasting.find(([command]) => command.test(shown)) ?? [];
    const script = [...this.#shellState, started ? `exec ${line}` : line].join('\n');
    const terminal = openTerminal('sh', ['-ec', script], { env: this.env, cwd: this.machine.folder });
    this.#running.push(terminal);
    if (started) await terminal.shows(started);
    else
      expect(await terminal.exited, `${line}\n${terminal.screen()}`).to.equal(
        this.exits[applying(this.exits)[0]] ?? 0,
      );
    this.printed = terminal.screen();
  }

  /** Ctrl-C in every terminal. */
  async interrupt() {
    for (const terminal of this.#running) terminal.interrupt();
    await Promise.all(this.#running.splice(0).map(({ exited }) => exited));
  }

  async leave() {
    await this.interrupt();
    await this.type('tm down --all --grace 0s');
  }
}
