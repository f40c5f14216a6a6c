// Fetches programs that the machine lacks into the ignored .tools/ folder. Nothing is installed system-wide.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { whileLocked } from './lock.js';

export const root = fileURLToPath(new URL('../..', import.meta.url));
const tools = join(root, '.tools');

export function say(text) {
  console.error(`set-up: ${text}`);
}

export function onPath(name) {
  // Debian puts servers in /usr/sbin, which is not on an ordinary user's PATH.
  const folders = [...process.env.PATH.split(delimiter), '/usr/sbin'];
  return folders.map((folder) => join(folder, name)).find(existsSync);
}

/** Returns the tool's `bin` folder, or undefined when it cannot be had. */
function fetchOnce(name, fetcher, fetch) {
  return whileLocked(join(tools, `${name}.lock`), () => fetchIfMissing(name, fetcher, fetch));
}

function fetchIfMissing(name, fetcher, fetch) {
  const folder = join(tools, name);
  const complete = join(folder, '.complete');
  if (existsSync(complete)) return join(folder, 'bin');
  if (!onPath(fetcher)) return undefined;
  say(`fetching ${name} into .tools/ with ${fetcher}`);
  rmSync(folder, { recursive: true, force: true });
  try {
    fetch(folder);
    writeFileSync(complete, '');
    return join(folder, 'bin');
  } catch (error) {
    say(`could not fetch ${name}: ${error.message.trim()}`);
    rmSync(folder, { recursive: true, force: true });
    return undefined;
  }
}

const run = (program, args, cwd) => execFileSync(program, args, { cwd, encoding: 'utf8', stdio: 'pipe' });

export function fromConda(name, spec = name) {
  return fetchOnce(name, 'micromamba', (folder) => {
    const cache = join(tools, 'conda-cache');
    run('micromamba', ['create', '-y', '-q', '-r', cache, '-p', folder, '-c', 'conda-forge', spec]);
  });
}

/** Installs exact versions, given by name, without their install scripts. `links` names each program's file. */
export function fromNpm(name, versions, links) {
  return fetchOnce(name, 'npm', (folder) => {
    mkdirSync(join(folder, 'bin'), { recursive: true });
    writeFileSync(join(folder, 'package.json'), JSON.stringify({ private: true, dependencies: versions }));
    const flags = ['--ignore-scripts', '--no-audit', '--no-fund', '--global=false', '--prefix', '.'];
    run('npm', ['install', ...flags], folder);
    for (const [program, file] of Object.entries(links))
      symlinkSync(join('..', 'node_modules', file), join(folder, 'bin', program));
  });
}

/** Unpacks a Debian package with the libraries that the machine lacks, and writes a launcher for it. */
export function fromDebian(name, executable, packageName = name) {
  return fetchOnce(name, 'apt-get', (folder) => {
    const apt = join(folder, 'apt');
    mkdirSync(join(apt, 'partial'), { recursive: true });
    const aptGet = (...args) =>
      run('apt-get', ['-o', `Dir::State::Lists=${apt}`, '-o', `Dir::Cache=${apt}`, ...args], apt);
    aptGet('update');
    const plan = aptGet('install', '--simulate', '--no-install-recommends', packageName);
    aptGet('download', ...Array.from(plan.matchAll(/^Inst (\S+)/gm), (match) => match[1]));
    for (const file of readdirSync(apt))
      if (file.endsWith('.deb')) run('dpkg-deb', ['-x', file, folder], apt);
    rmSync(apt, { recursive: true });

    const launcher = `#!/bin/sh
here=$(dirname "$0")/..
for lib in "$here"/lib/*-linux-gnu "$here"/usr/lib/*-linux-gnu "$here"/usr/lib/*-linux-gnu/*/; do
  export LD_LIBRARY_PATH="$lib\${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
done
exec "$here/${executable}" "$@"
`;
    mkdirSync(join(folder, 'bin'), { recursive: true });
    writeFileSync(join(folder, 'bin', name), launcher, { mode: 0o755 });
  });
}
