import type { Logger } from '../platform/log.js';
import type { Settings } from '../platform/settings.js';
import { Queue } from '../queue/queue.js';
import { Database, requireUsable } from '../db/database.js';
import { migrate } from '../db/migrate.js';
import { bulkMs } from '../db/session.js';

export type ServiceName = 'api' | 'scanner' | 'dispatcher';

/** All that a service shares with the others: one database, and the queues in it. */
export interface Store {
  db: Database;
  queue: Queue;
  schema: { from: number; to: number };
  close(): Promise<void>;
}

export async function openStore(service: ServiceName, settings: Settings, log: Logger): Promise<Store> {
  const { databaseUrl: url, poolSize, preparedStatements } = settings;
  const connecting = { url, preparedStatements, timeoutMs: settings.databaseTimeoutSeconds * 1000 };
  const db = new Database({ ...connecting, name: `tm_${service}`, poolSize });
  const queue = new Queue(connecting, { upkeep: service === 'dispatcher' }, log);
  const close = async () => {
    await queue.stop();
    await db.close();
  };
  try {
    await requireUsable(db);
    const migrating = { ...connecting, patienceMs: bulkMs(connecting.timeoutMs), log };
    return { db, queue, schema: await migrate(migrating, () => queue.start()), close };
  } catch (error) {
    await close();
    throw error;
  }
}
