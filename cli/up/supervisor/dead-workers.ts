// Tells the server of a worker that has died, so that its job need not wait out the lease.
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { readProfile } from '../../../sdk/config/profiles.js';
import type { Connection } from '../../../sdk/connection/connection.js';
import type { Applied, AppliedAgent } from '../state/applied.js';
import { folderOf, readRecord, writeRecord } from '../state/folder.js';

/** By then the server has been back for a while, or the lease is over anyway. */
const retries = 12;

/** Those of this supervisor, whose ends it sees for itself. */
const own = new Set<string>();

/** Written down, since the supervisor may die together with its workers. */
export function noteWorker({ file }: Applied, agent: AppliedAgent, workerId: string): void {
  own.add(workerId);
  try {
    writeRecord(folderOf(file, 'workers', workerId), { agent: agent.id });
  } catch {
    // On a full disk the worker must start all the same.
  }
}

export function forgetWorker({ file }: Applied, workerId: string): void {
  own.delete(workerId);
  rmSync(folderOf(file, 'workers', workerId), { force: true });
}

/** Only the owner may. `env` is that of the `tm up` which applied the file. */
export async function releaseWorker(
  applied: Applied,
  agent: AppliedAgent,
  workerId: string,
  env: NodeJS.ProcessEnv,
): Promise<void> {
  let connection: Connection | undefined;
  try {
    const { profile } = applied;
    const { server, token } = profile
      ? readProfile(profile)
      : { server: applied.server, token: env.TM_TOKEN };
    connection = new (await import('../../../sdk/connection/connection.js')).Connection(server, token);
    await connection.call(
      'runtimes.release',
      { runtime: `${agent.id}/${agent.runtime}`, workerId },
      { retries },
    );
  } catch {
    // The job goes on when its lease lapses.
  } finally {
    connection?.close();
    forgetWorker(applied, workerId);
  }
}

export function releaseEarlierWorkers(applied: Applied, env: NodeJS.ProcessEnv): void {
  const folder = folderOf(applied.file, 'workers');
  for (const workerId of existsSync(folder) ? readdirSync(folder) : []) {
    if (own.has(workerId)) continue;
    const noted = workerId.includes('.') ? undefined : readRecord<{ agent: string }>(`${folder}/${workerId}`);
    const agent = applied.agents.find(({ id }) => id === noted?.agent);
    if (agent) void releaseWorker(applied, agent, workerId, env);
    else forgetWorker(applied, workerId);
  }
}
