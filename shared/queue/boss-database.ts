import { Database, type DatabaseOptions } from '../db/database.js';
import { bulkMs } from '../db/session.js';

export type Connecting = Pick<DatabaseOptions, 'url' | 'preparedStatements'> & { timeoutMs: number };

/** Builds of indexes, and the deletion of a queue. */
const bulkWork = /\bCONCURRENTLY\b|\bdelete_queue\b/;

/**
 * pg-boss has connections of its own: on a cache miss it queries outside the caller's transaction, and
 * would wait in vain on a shared pool that those callers have used up.
 */
export class BossDatabase {
  /** While it installs or migrates its tables. */
  starting = true;
  readonly #quick: Database;
  readonly #bulk: Database;

  constructor(connecting: Connecting) {
    const options = { ...connecting, name: 'tm_queue', planning: 'byCost' } as const;
    this.#quick = new Database({ ...options, poolSize: 2 });
    this.#bulk = new Database({
      ...options,
      poolSize: 2,
      statementMs: bulkMs(connecting.timeoutMs),
      idleMs: 1000,
    });
  }

  executeSql(text: string, values?: unknown[]) {
    return (this.starting || bulkWork.test(text) ? this.#bulk : this.#quick).executeSql(text, values);
  }

  async close(): Promise<void> {
    await Promise.all([this.#quick.close(), this.#bulk.close()]);
  }
}
