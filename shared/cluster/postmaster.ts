import { once } from 'node:events';
import { readFile, rm } from 'node:fs/promises';
import { connect } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { TmError } from '../contract/errors.js';

export const superuser = 'tm';
/** With no TCP listener this only names the socket. It is explicit so that PGPORT cannot change it. */
export const port = 5432;
export const pollMs = 20;

/** How long the PostgreSQL of a killed server may take to notice, before we call the folder taken. */
const noticeMs = 1500;
export const shutdownMs = 60_000;

/** The folder between the two is ours and closed, whoever owns the cluster and however open `dataDir` is. */
export const clusterFolder = (dataDir: string) => join(dataDir, 'postgres', 'data');
const pidFile = (dataDir: string) => join(clusterFolder(dataDir), 'postmaster.pid');

export function urlOf(socketFolder: string): string {
  return `postgresql://${superuser}@${encodeURIComponent(socketFolder)}:${port}/postgres?sslmode=disable`;
}

/** What PostgreSQL's own lock file says. Lines appear in it one by one as the server starts. */
export async function readPostmaster(dataDir: string) {
  const lines = (await readFile(pidFile(dataDir), 'utf8').catch(() => '')).split('\n');
  return { pid: Number(lines[0]), socketFolder: lines[4], status: lines[7]?.trim() };
}

async function isListening(socketFolder: string): Promise<boolean> {
  const socket = connect(join(socketFolder, `.s.PGSQL.${port}`));
  try {
    await once(socket, 'connect');
    return true;
  } catch (error) {
    return !['ECONNREFUSED', 'ENOENT'].includes((error as NodeJS.ErrnoException).code ?? '');
  } finally {
    socket.destroy();
  }
}

/** The address of the private cluster that a running `tm serve` keeps in this folder, if one does. */
export async function runningClusterUrl(dataDir: string): Promise<string | undefined> {
  const { socketFolder, status } = await readPostmaster(dataDir);
  return socketFolder && status === 'ready' && (await isListening(socketFolder))
    ? urlOf(socketFolder)
    : undefined;
}

export function folderInUse(dataDir: string): TmError {
  return new TmError(
    'invalid_config',
    `Another server is using ${dataDir}; stop it, or choose another folder with --data-dir.`,
  );
}

/** Waits out a PostgreSQL that is shutting down, and refuses a folder that a live server has. */
export async function awaitVacancy(dataDir: string): Promise<void> {
  for (const since = performance.now(); ; await sleep(pollMs)) {
    const { socketFolder, status } = await readPostmaster(dataDir);
    if (!socketFolder) return;
    if (!(await isListening(socketFolder))) {
      // After a power cut the process id in these files may be a stranger's, which PostgreSQL would respect.
      await rm(pidFile(dataDir), { force: true });
      await rm(join(socketFolder, `.s.PGSQL.${port}.lock`), { force: true });
      return;
    }
    if (performance.now() - since > (status === 'stopping' ? shutdownMs : noticeMs))
      throw folderInUse(dataDir);
  }
}
