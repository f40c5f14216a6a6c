import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { TmError } from '../contract/errors.js';

export interface Installation {
  /** The folder that holds the programs. */
  bin: string;
  major: number;
}

const oldestMajor = 14;

/** Where packagers put one folder per version, none of them on the PATH. */
const versionedHomes = ['/usr/lib/postgresql', '/usr', '/opt/homebrew/opt', '/usr/local/opt'];
const fetchedBySetUp = fileURLToPath(new URL('../../../.tools/postgresql/bin', import.meta.url));

function candidateFolders(): string[] {
  if (process.env.TM_POSTGRES_BIN) return [process.env.TM_POSTGRES_BIN];
  const packaged = versionedHomes.filter(existsSync).flatMap((home) =>
    readdirSync(home)
      .filter((name) => /^(pgsql-|postgresql@)?\d+$/.test(name))
      .map((name) => join(home, name, 'bin')),
  );
  return [...(process.env.PATH ?? '').split(delimiter).filter(Boolean), ...packaged, fetchedBySetUp];
}

/** The supported installations that have `program`, newest first. */
export function findInstallations(program = 'postgres'): Installation[] {
  const programs = candidateFolders()
    .map((folder) => join(folder, program))
    .filter(existsSync)
    .map((path) => join(realpathSync(dirname(path)), program));
  return [...new Set(programs)]
    .map((path) => {
      const { stdout } = spawnSync(path, ['--version'], { encoding: 'utf8' });
      return { bin: dirname(path), major: Number(/\(PostgreSQL\) (\d+)/.exec(stdout)?.[1]) };
    })
    .filter(({ major }) => major >= oldestMajor)
    .sort((a, b) => b.major - a.major);
}

export function installCommands(major?: number): string {
  const version = (separator: string) => (major === undefined ? '' : `${separator}${major}`);
  return `\`sudo apt install postgresql${version('-')}\` or \`brew install postgresql${version('@')}\``;
}

/** The server programs that can open data of `major`, or the newest when there is no data yet. */
export function chooseServer(folder: string, major?: number): Installation {
  const found = findInstallations().filter(({ bin }) => existsSync(join(bin, 'initdb')));
  const chosen = found.find((installation) => major === undefined || installation.major === major);
  if (chosen) return chosen;
  const cause =
    major === undefined
      ? `PostgreSQL ${oldestMajor} or later is not installed`
      : `The data in ${folder} needs PostgreSQL ${major}, which is not installed`;
  throw new TmError(
    'invalid_config',
    `${cause}; run ${installCommands(major)}, name its folder in TM_POSTGRES_BIN, or set DATABASE_URL for "tm serve".`,
  );
}
