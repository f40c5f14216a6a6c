// Installs the dependencies and builds, each only when it is needed.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, lstatSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, say } from './tools.js';

const sourceFolders = ['cli', 'sdk', 'services', 'shared'];
const buildSettings = ['package-lock.json', 'tsconfig.json', 'scripts/build.js'];

function run(program, args) {
  // Their output goes to stderr, since stdout belongs to the command that the set-up is for.
  const { status, error } = spawnSync(program, args, { cwd: root, stdio: ['ignore', 2, 2] });
  if (status === 0) return;
  say(`\`${program} ${args.join(' ')}\` failed${error ? `: ${error.message}` : ''}`);
  process.exit(1);
}

function lockedPackages(file) {
  const path = join(root, file);
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')).packages : {};
}

export function installIfNeeded() {
  const installed = lockedPackages('node_modules/.package-lock.json');
  const missing = Object.entries(lockedPackages('package-lock.json')).find(
    ([path, { version, optional }]) => path && !optional && installed[path]?.version !== version,
  );
  if (!missing) return;
  if (lstatSync(join(root, 'node_modules'), { throwIfNoEntry: false })?.isSymbolicLink()) {
    say(`${missing[0]} differs from package-lock.json, but node_modules is a link, so it is left alone`);
    return;
  }
  say('installing the dependencies');
  const quiet = ['--no-audit', '--no-fund', '--loglevel=error'];
  // When npm itself calls us, its own flags are in the environment, so these are all spelled out.
  const here = ['--global=false', '--dry-run=false', '--include=dev', '--prefix', '.'];
  run('npm', ['ci', '--ignore-scripts', ...here, ...quiet]);
}

function sourceFingerprint() {
  const sources = sourceFolders.flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true }).map((file) => join(folder, file)),
  );
  const hash = createHash('sha256');
  for (const file of [...sources, ...buildSettings].sort()) {
    if (statSync(join(root, file)).isFile()) hash.update(file).update(readFileSync(join(root, file)));
  }
  return hash.digest('hex');
}

export function buildIfNeeded() {
  const stamp = join(root, 'dist', '.sources');
  const fingerprint = sourceFingerprint();
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === fingerprint) return;
  say('building');
  run('node', ['scripts/build.js']);
  writeFileSync(stamp, fingerprint);
}
