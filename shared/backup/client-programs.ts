import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { findInstallations, installCommands } from '../cluster/installations.js';
import { messageOf, TmError } from '../contract/errors.js';

type Program = 'pg_dump' | 'pg_restore';

/** An older program refuses the server, and a newer one may write SQL that the server does not know. */
function nearestTo(serverMajor: number, program: Program): string {
  const installation = findInstallations(program).findLast(({ major }) => major >= serverMajor);
  if (installation) return join(installation.bin, program);
  throw new TmError(
    'invalid_config',
    `This database needs ${program} ${serverMajor} or later; run ${installCommands(serverMajor)}.`,
  );
}

/** Runs pg_dump or pg_restore, against `url` if one is given, and returns what it printed. */
export async function runClientProgram(
  program: Program,
  args: string[],
  { serverMajor, url }: { serverMajor: number; url?: string },
): Promise<string> {
  const path = nearestTo(serverMajor, program);
  // Every user of the machine can read a command line, so the password goes by the environment.
  const [, start, password, end] = /^(\w+:\/\/[^:/]*):([^/]*)(@.*)$/.exec(url ?? '') ?? [];
  const database = url ? ['--no-password', `--dbname=${password ? `${start}${end}` : url}`] : [];
  const env = password ? { ...process.env, PGPASSWORD: decodeURIComponent(password) } : process.env;
  try {
    return (await promisify(execFile)(path, [...database, ...args], { env })).stdout;
  } catch (cause) {
    const [reason] = ((cause as { stderr?: string }).stderr || messageOf(cause)).split('\n');
    throw new TmError('backup_failed', reason ?? `${program} failed`, { cause });
  }
}
