// Repositories in a folder of the test's own, and agents that work on them.
import { execFileSync } from 'node:child_process';
import { lstatSync, mkdirSync, mkdtempSync, readFileSync, readdirSync, realpathSync } from 'node:fs';
import { rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';

export function writeFiles(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    if (content === null) rmSync(path, { recursive: true, force: true });
    else writeFileSync(path, content);
  }
}

export function gitIn(cwd, ...args) {
  const someone = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];
  return execFileSync('git', [...someone, ...args], { cwd, encoding: 'utf8', stdio: 'pipe' }).trim();
}

export class Repo {
  constructor(top) {
    this.top = top;
  }

  static create(top, files = { 'a.txt': 'one\n' }, ...options) {
    mkdirSync(top, { recursive: true });
    const repo = new Repo(top);
    repo.git('init', '--quiet', '--initial-branch=main', ...options);
    repo.commit(files);
    return repo;
  }

  git = (...args) => gitIn(this.top, ...args);
  path = (name) => join(this.top, name);
  write = (files) => writeFiles(this.top, files);
  read = (name) => readFileSync(this.path(name), 'utf8');
  head = () => this.git('rev-parse', 'HEAD');
  refs = (under) => this.git('for-each-ref', '--format=%(refname)', under).split('\n').filter(Boolean);
  branches = () => this.refs('refs/heads/tm/').map((ref) => ref.slice('refs/heads/'.length));
  worktrees = () =>
    [...this.git('worktree', 'list', '--porcelain').matchAll(/^worktree (.*)/gm)]
      .slice(1)
      .map(([, path]) => path);

  commit(files) {
    this.write(files);
    this.git('add', '--all');
    this.git('commit', '--quiet', '--message', 'By the user');
    return this.head();
  }

  /** `STATUS path` for each file that differs. */
  changed(from, to) {
    const listed = this.git('diff', '--name-status', '--no-renames', '-z', from, to);
    return [...listed.matchAll(/(\w)\0([^\0]*)\0/g)].map(([, status, path]) => `${status} ${path}`);
  }

  clone(top) {
    this.git('clone', '--quiet', '--no-local', '--single-branch', this.top, top);
    const clone = new Repo(top);
    clone.git('remote', 'remove', 'origin');
    return clone;
  }

  /** Every byte that is the user's: their files, index, branch, stash and config. */
  snapshot() {
    const isTheirs = /^(?!\.git\/)|^\.git\/(index|HEAD|config|refs\/(stash|heads\/main)|logs\/HEAD)$/;
    const names = readdirSync(this.top, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => relative(this.top, join(entry.parentPath, entry.name)))
      .filter((name) => isTheirs.test(name));
    const stateOf = (path) => [readFileSync(path, 'base64'), lstatSync(path).mtimeMs];
    return Object.fromEntries(names.map((name) => [name, stateOf(this.path(name))]));
  }
}

/** Call it in a `describe`. Each test gets a data folder and a git with no settings, and so no `user.name`. */
export function useRepos() {
  let root, before;
  beforeEach(() => {
    root = realpathSync(mkdtempSync(join(tmpdir(), 'tm-repos-')));
    const variables = {
      XDG_DATA_HOME: join(root, 'data'),
      TM_CONFIG_DIR: join(root, 'config'),
      GIT_CONFIG_GLOBAL: join(root, 'gitconfig'),
    };
    before = Object.keys(variables).map((name) => [name, process.env[name]]);
    Object.assign(process.env, variables);
  });
  afterEach(() => {
    for (const [name, value] of before)
      if (value === undefined) delete process.env[name];
      else process.env[name] = value;
    rmSync(root, { recursive: true, force: true, maxRetries: 3 });
  });
  const path = (name) => join(root, name);
  return {
    path,
    create: (files, name = 'my shop', ...options) => Repo.create(path(name), files, ...options),
  };
}

/** What a worker's finish says of a job's first commit, for a test that plays the worker. */
export function madeUpCommit() {
  const [base, commit] = ['a', 'b'].map((digit) => digit.repeat(40));
  const ready = {
    files: [{ path: 'a.txt', added: 1, removed: 0 }],
    total: { files: 1, added: 1, removed: 0 },
  };
  return { version: 0, branch: 'tm/work', base, parent: base, commit, ref: 'refs/tm/kept/work/job', ready };
}

/** A handler that writes the files which the message's JSON names. */
export function writeAsAsked({ cwd, message }) {
  writeFiles(cwd, JSON.parse(message.payload.text));
  return { reply: cwd };
}

/** A person, and an agent whose worker has a worktree in the folder for each thread. */
export async function gitAgent(server, folder, { handler = writeAsAsked, worktree = true, ...options } = {}) {
  const { me, bot, room } = await server.pair();
  const start = (cwd = folder, more) =>
    server.worker(bot, {
      handler: Object.assign((job) => handler(job), { cwd, runsLong: true }),
      worktree,
      checks: {},
      ...options,
      ...more,
    });
  return { me, bot, room, start, worker: await start(), ...asking(me, room) };
}

export function asking(me, room) {
  const send = (what, after) =>
    me.send(room, typeof what === 'string' ? what : JSON.stringify(what), {
      kind: 'question',
      replyTo: after?.messageId,
    });
  const answerTo = ({ messageId }) => me.wait(messageId, { timeoutMs: 55_000 });
  return { send, answerTo, ask: async (what, after) => answerTo(await send(what, after)) };
}
