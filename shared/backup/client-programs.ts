import { execFile } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { findInstallations, installCommands } from '../cluster/installations.js';
import { messageOf, TmError } from '../contract/errors.js';
import { environmentFor } from './client-environment.js';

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

/** All else comes from the environment. With these, a host that has vanished is missed within a minute. */
const connection =
  'connect_timeout=10 keepalives_idle=20 keepalives_interval=10 keepalives_count=3 tcp_user_timeout=60000';

/** Runs pg_dump or pg_restore, against `url` if one is given, and returns what it printed. */
export async function runClientProgram(
  program: Program,
  args: string[],
  { serverMajor, url, signal }: { serverMajor: number; url?: string; signal?: AbortSignal },
): Promise<string> {
  const path = nearestTo(serverMajor, program);
  const scratch = await mkdtemp(join(tmpdir(), 'tm-backup-'));
  try {
    const database = url ? ['--no-password', `--dbname=${connection}`] : [];
    const env = url ? await environmentFor(url, scratch) : process.env;
    return (await promisify(execFile)(path, [...database, ...args], { env, signal, killSignal: 'SIGKILL' }))
      .stdout;
  } catch (cause) {
    signal?.throwIfAborted();
    const [reason] = ((cause as { stderr?: string }).stderr || messageOf(cause)).split('\n');
    throw new TmError('backup_failed', reason ?? `${program} failed`, { cause });
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}
