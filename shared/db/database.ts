import { createHash } from 'node:crypto';
import pg from 'pg';
import { TmError, hasCode } from '../contract/errors.js';
import type { Channel, Topics } from './topics.js';

export interface Queryable {
  /** Runs one of the product's own statements. Columns come back in camel case. */
  query<Row = never>(text: string, values?: unknown[]): Promise<Row[]>;
  /** Runs a library's SQL as it is, never prepared. */
  executeSql(text: string, values?: unknown[]): Promise<pg.QueryResult>;
}

export interface Transaction extends Queryable {
  /** Runs a statement in its turn, with no wait for its answer. If it fails, so does the transaction. */
  write(text: string, values: unknown[]): void;
  /**
   * Lets the commit return before it is on disk. Only for work that is promised to nobody and is done
   * again after a crash. Any later commit that does wait takes this one to disk with it.
   */
  skipFlush(): void;
  /** Sent once, with the commit. */
  notify<Name extends Channel>(channel: Name, topic: Topics[Name]): void;
}

export interface DatabaseOptions {
  url: string;
  name: string;
  poolSize: number;
  /** Off behind a pooler in transaction mode, where a session's state cannot be relied on. */
  preparedStatements: boolean;
}

// Each statement is written to go through an index, and is planned once. Left to its costs, the
// planner would settle on whole-table scans while the tables are small, and keep them as they grow.
const sessionSettings = `
  SET plan_cache_mode = force_generic_plan; SET enable_seqscan = off; SET enable_bitmapscan = off;
  SET enable_hashjoin = off; SET enable_mergejoin = off; SET jit = off;
  SET idle_in_transaction_session_timeout = '30s'`;

/** A NOTIFY's payload must stay under 8000 bytes. */
const topicsPerNotification = 150;

export class Database implements Queryable {
  readonly #pool: pg.Pool;
  readonly #prepared: boolean;

  constructor({ url, name, poolSize, preparedStatements }: DatabaseOptions) {
    this.#prepared = preparedStatements;
    this.#pool = new pg.Pool({
      connectionString: url,
      application_name: name,
      max: poolSize,
      pipeline: true,
      keepAlive: true,
      // The system's own delay is two hours, for which a query would wait on a host that has vanished.
      keepAliveInitialDelayMillis: 10_000,
      connectionTimeoutMillis: 10_000,
      idleTimeoutMillis: 300_000,
    });
    // A broken connection fails the query that is using it; an idle one is simply replaced.
    this.#pool.on('error', ignore).on('connect', (client) => {
      client.on('error', ignore);
      if (preparedStatements) client.query(sessionSettings).catch(ignore);
    });
  }

  query<Row = never>(text: string, values?: unknown[]): Promise<Row[]> {
    return this.#rows(this.#pool, text, values);
  }

  executeSql(text: string, values?: unknown[]): Promise<pg.QueryResult> {
    return this.#pool.query(text, values).catch(rethrow);
  }

  /** Statements that are started together are pipelined: they run in order, in one round trip. */
  async transaction<Value>(body: (tx: Transaction) => Promise<Value>): Promise<Value> {
    const client = await this.#pool.connect().catch(rethrow);
    const topics = new Map<Channel, Set<string>>();
    let ended = false;
    const open = () => {
      // After a failure, a straggler from the same `Promise.all` must not run on its own.
      if (ended) throw new Error('The transaction has ended.');
      gatherWrites(client);
      return client;
    };
    let failedWrite: Error | undefined;
    const tx: Transaction = {
      query: async (text, values) => this.#rows(open(), text, values),
      executeSql: async (text, values) => run(open(), { text, values }),
      write: (text, values) => void tx.query(text, values).catch((error: Error) => (failedWrite ??= error)),
      skipFlush: () => tx.write(`SELECT set_config('synchronous_commit', 'off', true)`, []),
      notify: (channel, topic) => topics.set(channel, (topics.get(channel) ?? new Set<string>()).add(topic)),
    };
    try {
      const [, value] = await Promise.all([tx.executeSql('BEGIN'), body(tx)]);
      // A commit that notifies holds a lock on the whole server until it is on disk, so the hints
      // follow it in the same packet. Only a pooler may have given the connection away by then.
      if (!this.#prepared) sendTopics(tx, topics);
      const committed = tx.executeSql('COMMIT');
      if (this.#prepared) sendTopics(tx, topics);
      const { command } = await committed;
      if (command !== 'COMMIT')
        throw new Error('The transaction was rolled back after an error that nobody reported.');
      ended = true;
      client.release();
      return value;
    } catch (error) {
      ended = true;
      await client.query('ROLLBACK').then(
        () => client.release(),
        () => client.release(true),
      );
      // Whatever came after a failed write has failed only because of it.
      throw failedWrite ?? error;
    }
  }

  close(): Promise<void> {
    return this.#pool.end();
  }

  async #rows<Row>(target: pg.Pool | pg.PoolClient, text: string, values: unknown[] = []): Promise<Row[]> {
    const name = this.#prepared ? statementName(text) : undefined;
    const { fields, rows } = await run<unknown[]>(target, { name, text, values, rowMode: 'array' });
    const keys = fields.map((field) => camelCase(field.name));
    return rows.map((cells) => {
      const row: Record<string, unknown> = {};
      keys.forEach((key, index) => (row[key] = cells[index]));
      return row as Row;
    });
  }
}

/** A first look at a database that somebody has named, which says what is wrong with it. */
export async function requireUsable(db: Database): Promise<void> {
  const [facts] = await db
    .query<{ encoding: string }>(`SELECT current_setting('server_encoding') AS encoding`)
    .catch((error: Error) => {
      const { message, code } = (error.cause ?? error) as NodeJS.ErrnoException;
      const mend = 'Start PostgreSQL, or check DATABASE_URL.';
      const kind = hasCode(error, 'unavailable') ? 'unavailable' : 'invalid_config';
      throw new TmError(kind, `Cannot open the database (${message || code}). ${mend}`, { cause: error });
    });
  if (facts?.encoding === 'UTF8') return;
  throw new TmError(
    'invalid_config',
    `The database's encoding is ${facts?.encoding}. Create one with ENCODING 'UTF8', and name it in DATABASE_URL.`,
  );
}

export function violates(error: unknown, constraint: string): boolean {
  return error instanceof pg.DatabaseError && error.constraint === constraint;
}

/** By callback, since V8 puts the closure behind pg's own promise in the old heap, where it holds on to each result. */
function run<Row extends pg.QueryResultRow>(
  target: pg.Pool | pg.PoolClient,
  query: pg.QueryConfig | pg.QueryArrayConfig,
): Promise<pg.QueryResult<Row>> {
  return new Promise<pg.QueryResult<Row>>((resolve, reject) =>
    target.query<Row>(query, (error, result) => (error ? reject(error) : resolve(result))),
  ).catch(rethrow);
}

/** What is started in one turn of the event loop leaves in one packet. */
function gatherWrites({ connection: { stream } }: pg.PoolClient): void {
  if (stream.writableCorked > 0) return;
  stream.cork();
  process.nextTick(() => stream.uncork());
}

function sendTopics(tx: Transaction, topics: Map<Channel, Set<string>>): void {
  const notifications = [...topics].flatMap(([channel, set]) => {
    const all = [...set];
    return Array.from({ length: Math.ceil(all.length / topicsPerNotification) }, (_, index) => ({
      channel,
      payload: all.slice(index * topicsPerNotification, (index + 1) * topicsPerNotification).join(' '),
    }));
  });
  if (notifications.length === 0) return;
  tx.write('SELECT pg_notify(channel, payload) FROM json_to_recordset($1) AS n(channel text, payload text)', [
    JSON.stringify(notifications),
  ]);
}

/** Lost connection, deadlock, exhausted resources, shutdown, and a primary that has become a standby. */
const passingStates = /^(08|40|53|57|25P03|25006)/;

/** Whatever says nothing against the statement itself becomes `unavailable`, which callers retry. */
function rethrow(error: Error): never {
  if (error instanceof pg.DatabaseError && !passingStates.test(error.code ?? '')) throw error;
  throw new TmError('unavailable', 'The database is not available. Try again soon.', { cause: error });
}

function ignore(): void {}

function memoize(compute: (text: string) => string): (text: string) => string {
  const known = new Map<string, string>();
  return (text) => {
    if (!known.has(text)) known.set(text, compute(text));
    return known.get(text) as string;
  };
}

const statementName = memoize((text) => createHash('sha256').update(text).digest('base64url').slice(0, 20));
const camelCase = memoize((name) => name.replace(/_(\w)/g, (_, letter: string) => letter.toUpperCase()));
