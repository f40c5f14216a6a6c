import type pg from 'pg';
import { TmError, hasCode } from '../contract/errors.js';
import { defaults } from '../contract/limits.js';
import { Connections, type PoolOptions, type Statement, ignore } from './connections.js';
import { type DatabaseFault, driverError, refusesWrites } from './failures.js';
import type { Queryable, Transaction } from './queryable.js';
import { forRows, toRows } from './rows.js';
import type { Session } from './session.js';
import { transact } from './transaction.js';

export { violates } from './failures.js';
export type { Queryable, Transaction };

export interface DatabaseOptions extends PoolOptions, Partial<Omit<Session, 'direct'>> {
  url: string;
  /** Off behind a pooler in transaction mode, where a session's state cannot be relied on. */
  preparedStatements: boolean;
}

export class Database implements Queryable {
  readonly #connections: Connections;

  constructor(options: DatabaseOptions) {
    const { url, preparedStatements: direct, planning = 'byIndex' } = options;
    const { timeoutMs = defaults.databaseTimeoutSeconds * 1000, statementMs = timeoutMs } = options;
    this.#connections = new Connections(url, options, { direct, timeoutMs, statementMs, planning });
  }

  /** When each fault was last met, by `performance.now()`. */
  get faultsMetAt(): ReadonlyMap<DatabaseFault, number> {
    return this.#connections.faultsMetAt;
  }

  async query<Row = never>(text: string, values?: unknown[]): Promise<Row[]> {
    const { direct, planning } = this.#connections.session;
    if (direct && planning === 'byIndex') return toRows(await this.#run(forRows(text, values, true)));
    return this.#underOwnSettings((tx) => tx.query<Row>(text, values));
  }

  queryByCost<Row = never>(text: string, values?: unknown[]): Promise<Row[]> {
    return this.#underOwnSettings((tx) => tx.queryByCost<Row>(text, values));
  }

  /** In no transaction of ours, so behind a pooler only our side bounds it. */
  executeSql(text: string, values?: unknown[]): Promise<pg.QueryResult> {
    return this.#run({ text, values });
  }

  /** Statements that are started together are pipelined: they run in order, in one round trip. */
  transaction<Value>(body: (tx: Transaction) => Promise<Value>): Promise<Value> {
    return transact(this.#connections, body);
  }

  close(): Promise<void> {
    return this.#connections.close();
  }

  async #run<Row extends pg.QueryResultRow>(statement: Statement): Promise<pg.QueryResult<Row>> {
    const client = await this.#connections.take();
    try {
      const result = await this.#connections.run<Row>(client, statement);
      this.#connections.giveBack(client);
      return result;
    } catch (error) {
      // Any other error may be the connection's last word, and a library's SQL may leave a transaction open.
      if (statement.name && refusesWrites(driverError(error))) this.#connections.giveBack(client);
      else this.#connections.discard(client);
      throw error;
    }
  }

  /** A transaction carries the settings. Its commit does not wait for the answer, so it is still one round trip. */
  async #underOwnSettings<Row>(start: (tx: Transaction) => Promise<Row[]>): Promise<Row[]> {
    const { rows } = await transact(this.#connections, (tx) => {
      const rows = start(tx);
      rows.catch(ignore);
      return { rows };
    });
    return rows;
  }
}

const certificateFaults = /CERT|ISSUER|LEAF_SIGNATURE/;

/** A first look at a database that somebody has named, which says what is wrong with it. */
export async function requireUsable(db: Database): Promise<void> {
  const [facts] = await db
    .query<{ encoding: string }>(`SELECT current_setting('server_encoding') AS encoding`)
    .catch((error: Error) => {
      const { message, code = '' } = driverError(error);
      const isUntrusted = certificateFaults.test(code);
      const mend = isUntrusted
        ? "Name its authority's certificate with sslrootcert in DATABASE_URL, and its host as the certificate does."
        : 'Start PostgreSQL, or check DATABASE_URL.';
      const kind = hasCode(error, 'unavailable') && !isUntrusted ? 'unavailable' : 'invalid_config';
      throw new TmError(kind, `Cannot open the database (${message || code}). ${mend}`, { cause: error });
    });
  if (facts?.encoding === 'UTF8') return;
  throw new TmError(
    'invalid_config',
    `The database's encoding is ${facts?.encoding}. Create one with ENCODING 'UTF8', and name it in DATABASE_URL.`,
  );
}
