// Tells the server of a worker that has died, so that its job need not wait out the lease.
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { Connection } from '../../../sdk/connection/connection.js';
import type { Applied, AppliedAgent } from '../state/applied.js';
import { folderOf, readRecord, writeRecord } from '../state/folder.js';

/** By then the server has been back for a while, or the lease is over anyway. */
const retries = 12;

/** Written down, since the supervisor may die together with its workers. */
export function noteWorker({ file }: Applied, agent: AppliedAgent, workerId: string): void {
  try {
    writeRecord(folderOf(file, 'workers', workerId), { agent: agent.id });
  } catch {
    // On a full disk the worker must start all the same.
  }
}

export function forgetWorker({ file }: Applied, workerId: string): void {
  rmSync(folderOf(file, 'workers', workerId), { force: true });
}

export async function releaseWorker(applied: Applied, agent: AppliedAgent, workerId: string): Promise<void> {
  const connection = new Connection(applied.server, agent.token);
  try {
    await connection.call('runtimes.releaseWorker', { runtime: agent.runtime, workerId }, { retries });
  } catch {
    // The job goes on when its lease lapses.
  } finally {
    connection.close();
    forgetWorker(applied, workerId);
  }
}

export function releaseEarlierWorkers(applied: Applied): void {
  const folder = folderOf(applied.file, 'workers');
  for (const workerId of existsSync(folder) ? readdirSync(folder) : []) {
    const noted = workerId.includes('.') ? undefined : readRecord<{ agent: string }>(`${folder}/${workerId}`);
    const agent = applied.agents.find(({ id }) => id === noted?.agent);
    if (agent) void releaseWorker(applied, agent, workerId);
    else forgetWorker(applied, workerId);
  }
}
