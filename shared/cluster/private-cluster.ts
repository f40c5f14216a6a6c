import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, existsSync, openSync } from 'node:fs';
import { mkdir, mkdtemp, readFile, rename, rm } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { messageOf, TmError } from '../contract/errors.js';
import { limitLog } from '../installation/log-limit.js';
import { type Account, chooseAccount } from './account.js';
import { chooseServer } from './installations.js';
import {
  awaitVacancy,
  clusterFolder,
  folderInUse,
  pollMs,
  port,
  readPostmaster,
  shutdownMs,
  superuser,
  urlOf,
} from './postmaster.js';

export interface PrivateCluster {
  url: string;
  logFile: string;
  /** Resolves when PostgreSQL has ended, for whatever reason. */
  exited: Promise<void>;
  stop(): Promise<void>;
}

const settings = { port, listen_addresses: '', max_connections: 200, log_checkpoints: 'off', jit: 'off' };

/** Long enough for the recovery from a crash. */
const startMs = 900_000;

const limitLogEveryMs = 60_000;

/** Our end of its stdin closes however we die, so that even SIGKILL leaves no PostgreSQL behind. */
const stopWithParent = `exec 3<&0; (trap '' TERM; read -r _ <&3; kill -INT $$; exit 0) >/dev/null 2>&1 & exec "$@" 3<&-`;

/** Starts a PostgreSQL that only the owner of `dataDir` can reach, creating its data on first use. */
export async function startPrivateCluster(dataDir: string): Promise<PrivateCluster> {
  dataDir = resolve(dataDir);
  const cluster = clusterFolder(dataDir);
  const major = await readFile(join(cluster, 'PG_VERSION'), 'utf8').then(Number, () => undefined);
  const { bin } = chooseServer(dataDir, major);
  const logFile = await prepareFolder(dataDir);
  const account = chooseAccount(join(bin, 'postgres'), dataDir);
  if (major === undefined) await initialise(dataDir, bin, account);
  await awaitVacancy(dataDir);
  account.own(cluster);

  // A socket's path holds about 100 bytes, and PostgreSQL reads commas and quotes in it as syntax.
  const socketFolder = /^[\w./-]{1,80}$/.test(cluster) ? cluster : await mkdtemp('/tmp/tm-socket-');
  const options = Object.entries(settings).map(([name, value]) => `--${name}=${value}`);
  const command = [...account.launcher, join(bin, 'postgres'), '-D', cluster, '-k', socketFolder, ...options];
  const log = openSync(logFile, 'a');
  // Detached, so that Ctrl-C reaches only the server, which still needs its database to finish its work.
  const child = spawn('sh', ['-c', stopWithParent, 'sh', ...command], {
    cwd: '/',
    detached: true,
    stdio: ['pipe', log, log],
  });
  closeSync(log);
  const limiting = setInterval(() => limitLog(logFile), limitLogEveryMs).unref();
  const exited = once(child, 'exit').then(async () => {
    clearInterval(limiting);
    if (socketFolder !== cluster) await rm(socketFolder, { recursive: true, force: true });
  });

  const stop = () => {
    child.kill('SIGINT');
    // What it has committed is safe, and the next start recovers as after a crash.
    const timer = setTimeout(() => child.kill('SIGKILL'), shutdownMs);
    return exited.finally(() => clearTimeout(timer));
  };

  const until = performance.now() + startMs;
  for (; child.exitCode === null && child.signalCode === null; await sleep(pollMs)) {
    const { pid, status } = await readPostmaster(dataDir);
    if (pid === child.pid && status === 'ready') return { url: urlOf(socketFolder), logFile, exited, stop };
    if (performance.now() < until) continue;
    await stop();
    throw new TmError(
      'unavailable',
      `PostgreSQL was not ready in ${startMs / 60_000} minutes; see ${logFile}.`,
    );
  }
  await exited;
  throw await explainFailedStart(dataDir, logFile);
}

async function prepareFolder(dataDir: string): Promise<string> {
  const logFile = join(dataDir, 'postgres.log');
  try {
    await mkdir(dirname(clusterFolder(dataDir)), { recursive: true, mode: 0o700 });
    limitLog(logFile);
    closeSync(openSync(logFile, 'a', 0o600));
    return logFile;
  } catch (cause) {
    const message = `Cannot keep data in ${dataDir} (${messageOf(cause)}); choose another folder with --data-dir.`;
    throw new TmError('invalid_config', message, { cause });
  }
}

/** Builds the cluster beside its place and renames it there, so that a half-made one is never opened. */
async function initialise(dataDir: string, bin: string, account: Account): Promise<void> {
  const draft = await mkdtemp(`${clusterFolder(dataDir)}-draft-`);
  try {
    account.own(draft);
    // The C locale sorts the same under every C library, so that no system upgrade corrupts an index.
    const options = ['-D', draft, '-U', superuser, '--auth=trust', '--encoding=UTF8', '--locale=C'];
    await promisify(execFile)('env', [...account.launcher, join(bin, 'initdb'), ...options], { cwd: '/' });
    await rename(draft, clusterFolder(dataDir));
  } catch (cause) {
    if (existsSync(join(clusterFolder(dataDir), 'PG_VERSION'))) throw folderInUse(dataDir);
    const reason = messageOf(cause).trim().split('\n').slice(-2).join(' ');
    throw new TmError('invalid_config', `Cannot create a database in ${dataDir}: ${reason}`, { cause });
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
}

async function explainFailedStart(dataDir: string, logFile: string): Promise<TmError> {
  const lines = (await readFile(logFile, 'utf8')).trim().split('\n');
  const reason = lines.slice(-10).findLast((line) => /FATAL|PANIC/.test(line)) ?? lines.at(-1) ?? '';
  return /postmaster\.pid|shared memory block/.test(reason)
    ? folderInUse(dataDir)
    : new TmError('invalid_config', `PostgreSQL did not start (${reason}); see ${logFile}.`);
}
