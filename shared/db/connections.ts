import type { Socket } from 'node:net';
import pg from 'pg';
import { clientConfig, fallsBackToPlain } from './address.js';
import { type DatabaseFault, Silence, explain, faultOf, spoilsPool } from './failures.js';
import { type Session, atConnect, longestIdleMs, silenceMs } from './session.js';

export type Statement = pg.QueryConfig | pg.QueryArrayConfig;

export interface PoolOptions {
  name: string;
  poolSize: number;
  /** For which a connection is kept unused. */
  idleMs?: number;
}

/** A pool in which no wait is without a bound, and which remembers the faults that it has met. */
export class Connections {
  /** By `performance.now()`. */
  readonly faultsMetAt = new Map<DatabaseFault, number>();
  readonly #pool: pg.Pool;
  readonly #idle = new Set<pg.PoolClient>();
  readonly #connectedAt = new WeakMap<pg.PoolClient, number>();
  readonly #spoiled = new WeakSet<pg.PoolClient>();

  constructor(
    private readonly url: string,
    { name, poolSize, idleMs = longestIdleMs }: PoolOptions,
    readonly session: Session,
  ) {
    const config = clientConfig(url, name, session.timeoutMs);
    this.#pool = new pg.Pool({ ...config, max: poolSize, pipeline: true, idleTimeoutMillis: idleMs })
      // A broken connection fails the query that is using it; an idle one is simply replaced.
      .on('error', ignore)
      .on('connect', (client) => {
        this.#connectedAt.set(client, performance.now());
        const socket = socketOf(client.on('error', ignore));
        socket.on('timeout', () => socket.destroy(new Silence('The database has not answered in time.')));
        if (session.direct) client.query(atConnect(session)).catch(ignore);
      })
      .on('acquire', (client) => this.#idle.delete(client))
      .on('remove', (client) => this.#idle.delete(client));
  }

  async take(): Promise<pg.PoolClient> {
    const { options } = this.#pool;
    const overTls = options.ssl !== false;
    try {
      const client = await this.#pool.connect();
      this.expectAnswersWithin(client, this.session.statementMs);
      return client;
    } catch (error) {
      if (!overTls || !fallsBackToPlain(this.url, error)) throw this.#met(error as Error);
      options.ssl = false;
      return this.take();
    }
  }

  expectAnswersWithin(client: pg.PoolClient, statementMs: number): void {
    socketOf(client).setTimeout(silenceMs(statementMs));
  }

  /** By callback, since V8 puts the closure behind pg's own promise in the old heap, where it holds on to each result. */
  run<Row extends pg.QueryResultRow>(
    client: pg.PoolClient,
    statement: Statement,
  ): Promise<pg.QueryResult<Row>> {
    gatherWrites(client);
    return new Promise((resolve, reject) =>
      client.query<Row>(statement, (error, result) =>
        error ? reject(this.#met(error, client)) : resolve(result),
      ),
    );
  }

  giveBack(client: pg.PoolClient): void {
    if (this.#spoiled.has(client)) return this.discard(client);
    socketOf(client).setTimeout(0);
    this.#idle.add(client);
    client.release();
  }

  discard(client: pg.PoolClient): void {
    client.release(true);
    // A goodbye would wait for the other side.
    socketOf(client).destroy();
  }

  async close(): Promise<void> {
    for (const client of this.#idle) socketOf(client).unref();
    await this.#pool.end();
  }

  #met(error: Error, client?: pg.PoolClient): Error {
    const fault = faultOf(error);
    if (fault) this.faultsMetAt.set(fault, performance.now());
    if (client && spoilsPool(error, performance.now() - (this.#connectedAt.get(client) ?? 0))) {
      this.#spoiled.add(client);
      // Else each of them would have to fail in its turn, and a silent one takes its whole time to.
      for (const idle of this.#idle) socketOf(idle).destroy(new Error('Replaced.'));
    }
    return explain(error);
  }
}

export const socketOf = (client: pg.Client) => client.connection.stream as Socket;

/** What is started in one turn of the event loop leaves in one packet. */
function gatherWrites({ connection: { stream } }: pg.PoolClient): void {
  if (stream.writableCorked > 0) return;
  stream.cork();
  process.nextTick(() => stream.uncork());
}

export function ignore(): void {}
