// A repository's own folder also holds credentials, the stash, logs and other worktrees. So it is hidden, and a
// folder stands in for it that has only what git needs to read the branches.
import { existsSync, lstatSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isInside } from '../bubblewrap/mounts.js';
import { withoutCredentials } from '../children/environment.js';
import { shortOutput } from '../children/short-output.js';
import { entriesOf } from './system.js';

/** Each costs a few mounts, in every job. Those after them stay hidden. */
const mostGitDirs = 16;
const gitWithinMs = 10_000;

const shownRefs = ['refs/heads', 'refs/tags', 'refs/remotes'];
const mounted = ['objects', 'index', 'reftable', ...shownRefs];
const copied = ['HEAD', 'commondir', 'gitdir', 'shallow', 'info/exclude', 'info/sparse-checkout'];

const plainSettings = [
  'core\\.(repositoryformatversion|bare|worktree|filemode|ignorecase|symlinks|autocrlf|eol|sparsecheckout(cone)?)',
  'extensions\\.[a-z]+',
  'user\\.(name|email)',
  'branch\\..+\\.(remote|merge)',
  'remote\\.[^:]+\\.(url|fetch|promisor)',
  'submodule\\..+\\.active',
];
const isPlain = new RegExp(`^(${plainSettings.join('|')})$`);

const quoted = (text: string) => `"${text.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`;

/** Git reads it, so that no spelling hides a setting. */
function plainConfig(path: string): string {
  const args = ['config', '-z', '--list', '--no-includes', '--file', path];
  const listed = shortOutput({ command: 'git', args, cwd: '/', env: withoutCredentials() }, gitWithinMs);
  const settings = listed.split('\0').flatMap((entry) => {
    const [name = '', value = 'true'] = entry.split(/\n(.*)/s);
    const [, section, part, key] = /^([^.]+)\.(?:(.*)\.)?([^.]+)$/.exec(name) ?? [];
    if (!isPlain.test(name)) return [];
    const told = value.includes('://') ? value.replace(/(?<=:\/\/).*@|[?#].*/gs, '') : value;
    return `[${section}${part === undefined ? '' : ` ${quoted(part)}`}]\n${key} = ${quoted(told)}\n`;
  });
  return settings.join('');
}

function plainRefs(path: string): string {
  const [header = ''] = /^#.*\n/.exec(readFileSync(path, 'latin1')) ?? [];
  const refs = readFileSync(path, 'latin1').match(/^\w+ refs\/(heads|tags|remotes)\/.*\n(\^.*\n)?/gm) ?? [];
  return Buffer.from(header + refs.join(''), 'latin1').toString();
}

/** Nothing if a link is on the way, since an agent may have made this folder. */
function kindOf(folder: string, name: string): 'file' | 'folder' | undefined {
  if (dirname(name) !== '.' && kindOf(folder, dirname(name)) !== 'folder') return undefined;
  const stats = lstatSync(join(folder, name), { throwIfNoEntry: false });
  return stats?.isDirectory() ? 'folder' : stats?.isFile() ? 'file' : undefined;
}

/** Makes the stand-ins in `own`, and returns the arguments that mount them. `linked` is the one worktree to show. */
export function standInForGit(own: string, gitDirs: string[], linked?: string): string[] {
  let left = mostGitDirs;

  function fill(source: string, target: string): string[] {
    left--;
    const write = (name: string, content: string | Buffer) => {
      mkdirSync(dirname(join(target, name)), { recursive: true });
      writeFileSync(join(target, name), content);
    };
    const files = (names: string[]) => names.filter((name) => kindOf(source, name) === 'file');
    mkdirSync(join(target, 'refs'), { recursive: true });
    for (const name of files(copied)) write(name, readFileSync(join(source, name)));
    for (const name of files(['config', 'config.worktree'])) write(name, plainConfig(join(source, name)));
    for (const name of files(['packed-refs'])) write(name, plainRefs(join(source, name)));

    const indexParts = entriesOf(source).flatMap((path) => /sharedindex\.\w+$/.exec(path) ?? []);
    const mounts = [...mounted, ...indexParts].flatMap((name) => {
      const kind = kindOf(source, name);
      if (kind === 'folder') mkdirSync(join(target, name), { recursive: true });
      else if (kind === 'file') write(name, '');
      return kind ? ['--ro-bind-try', join(source, name), join(source, name)] : [];
    });
    const worktree = linked && isInside(linked, source) && `worktrees/${basename(linked)}`;
    const inner = [
      ...(worktree && join(source, worktree) === linked ? [worktree] : []),
      ...submodules(source),
    ];
    return [
      ...mounts,
      ...inner.flatMap((name) => (left > 0 ? fill(join(source, name), join(target, name)) : [])),
    ];
  }

  return gitDirs.flatMap((gitDir, index) => {
    const standIn = join(own, `git-${index}`);
    return left > 0 ? ['--ro-bind', standIn, gitDir, ...fill(gitDir, standIn)] : [];
  });
}

/** A submodule's name may have slashes in it. */
function submodules(gitDir: string, name = 'modules'): string[] {
  if (kindOf(gitDir, name) !== 'folder') return [];
  if (existsSync(join(gitDir, name, 'HEAD'))) return [name];
  return entriesOf(join(gitDir, name)).flatMap((path) => submodules(gitDir, join(name, basename(path))));
}
