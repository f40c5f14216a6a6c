// pg-boss holds one queue for each runtime. Its jobs are our jobs' tickets: they decide order and
// time, and carry only ids. The job's own row is the record.
import { type Db, PgBoss } from 'pg-boss';
import type { Sql } from '../db/combine.js';
import type { Transaction } from '../db/database.js';
import type { Logger } from '../platform/log.js';
import { BossDatabase, type Connecting } from './boss-database.js';
import { Timetable, timetableQueue } from './timetable.js';

export interface NewTicket {
  id: string;
  jobId: string;
  senderId: string;
  priority: number;
  /** Left out, it can be fetched at once. */
  startAt?: Date;
}

export interface Ticket {
  id: string;
  retryCount: number;
}

const int32Max = 2 ** 31 - 1;

// Our own rows decide when a job is given up, so pg-boss must never drop or expire a ticket.
const queueOptions = {
  retryLimit: int32Max,
  retryBackoff: true,
  retryDelay: 1,
  retryDelayMax: 60,
  expireInSeconds: 24 * 3600,
  retentionSeconds: int32Max,
};

// A fetch compares with its transaction's start, which may lie before the commit of a ticket that it sees.
const atOnce = new Date(0);

// By its key, one by one. pg-boss's own delete is planned to read the whole queue when the statistics call it short.
const dropTickets = `
  DELETE FROM pgboss.job_common WHERE ctid = ANY(ARRAY(
    SELECT (SELECT ctid FROM pgboss.job_common WHERE name = $1 AND id = dropped) FROM unnest($2::uuid[]) dropped))`;

const analyze = `
  SET LOCAL default_statistics_target = 10;
  ANALYZE (SKIP_LOCKED) pgboss.job_common (name, id, state, blocked, start_after)`;

/** A queue this short is quick to read under any plan. */
const shortBacklog = 400;

/** pg-boss writes the queue's name into its SQL. With that as a parameter, one prepared statement serves every queue. */
function forAnyQueue(runtimeId: string, text: string, values: unknown[] = []): Sql {
  return {
    text: text.replaceAll(`'${runtimeId}'`, () => `$${values.length + 1}::text`),
    values: [...values, runtimeId],
  };
}

/** The one statement that a call of pg-boss makes, so that it can be run together with ours. */
async function statementOf(runtimeId: string, call: (db: Db) => Promise<unknown>): Promise<Sql> {
  const made: Sql[] = [];
  await call({
    executeSql(text, values) {
      made.push(forAnyQueue(runtimeId, text, values));
      return Promise.resolve({ rows: [] });
    },
  });
  if (made.length !== 1) throw new Error(`pg-boss made ${made.length} statements where one was expected.`);
  return made[0] as Sql;
}

export class Queue {
  readonly timetable: Timetable;
  readonly #boss: PgBoss;
  readonly #db: BossDatabase;
  #sentSinceAnalysis = 0;

  constructor(connecting: Connecting, { upkeep }: { upkeep: boolean }, log: Logger) {
    this.#db = new BossDatabase(connecting);
    this.#boss = new PgBoss({
      db: this.#db,
      supervise: upkeep,
      // Tickets neither expire nor pile up, so this pass over every queue has only its indexes to look after.
      superviseIntervalSeconds: 24 * 3600,
      schedule: false,
      // What it keeps of a queue never changes, and to refresh it is to read every queue.
      queueCacheIntervalSeconds: 24 * 3600,
      // No ticket waits for another, and a pass to release those that do reads every queue.
      flowIntervalSeconds: 24 * 3600,
      registerInstance: false,
      openTelemetry: { enabled: false },
    });
    this.timetable = new Timetable(this.#boss);
    this.#boss.on('error', (error) => log.warn({ err: error }, 'pg-boss upkeep failed'));
  }

  async start(): Promise<void> {
    await this.#boss.start();
    this.#db.starting = false;
    await this.create(timetableQueue);
  }

  async stop(): Promise<void> {
    await this.#boss.stop({ graceful: false });
    await this.#db.close();
  }

  /** Idempotent, and never part of the caller's transaction. */
  create(runtimeId: string): Promise<void> {
    return this.#boss.createQueue(runtimeId, queueOptions);
  }

  delete(runtimeId: string): Promise<void> {
    return this.#boss.deleteQueue(runtimeId);
  }

  /** The statement by which pg-boss would send them, for the caller to run. */
  async sending(runtimeId: string, tickets: NewTicket[]): Promise<Sql | undefined> {
    if (tickets.length === 0) return undefined;
    const jobs = tickets.map(({ id, jobId, senderId, priority, startAt = atOnce }) => ({
      id,
      data: { jobId },
      group: { id: senderId },
      priority,
      startAfter: startAt,
    }));
    this.#sentSinceAnalysis += jobs.length;
    return statementOf(runtimeId, (db) => this.#boss.insert(runtimeId, jobs, { db }));
  }

  /**
   * Has every connection plan its statements anew each time that a backlog may have doubled. A plan
   * made for an empty queue can read all of a long one, and autovacuum may be a minute away.
   */
  async replanFor(backlog: number): Promise<void> {
    if (backlog <= shortBacklog || this.#sentSinceAnalysis < backlog / 2) return;
    this.#sentSinceAnalysis = 0;
    await this.#db.executeSql(analyze);
  }

  /** The same to fetch the next that are due. Its rows have `id`, `retryCount` and `data.jobId`, in no order. */
  fetching(runtimeId: string, count: number, ignoredSenders: string[]): Promise<Sql> {
    return statementOf(runtimeId, (db) =>
      this.#boss.fetch(runtimeId, { db, batchSize: count, ignoreGroups: ignoredSenders }),
    );
  }

  dropping(runtimeId: string, ticketIds: string[]): Sql | undefined {
    return ticketIds.length > 0 ? { text: dropTickets, values: [runtimeId, ticketIds] } : undefined;
  }

  /** Backs a fetched ticket off. Returns when it is due again, or nothing if it is not there to be retried. */
  async retry(db: Transaction, runtimeId: string, ticket: Ticket): Promise<Date | undefined> {
    await this.#boss.fail(runtimeId, ticket, undefined, { db });
    const [stored] = await this.#boss.findJobs(runtimeId, { id: ticket.id, db });
    // A Date drops the microseconds, and a wake signal must not come early.
    return stored?.state === 'retry' ? new Date(stored.startAfter.getTime() + 1) : undefined;
  }
}
