// How a migration gets its locks without holding up those who serve.
import { setTimeout as sleep } from 'node:timers/promises';
import { TmError } from '../contract/errors.js';
import type { Logger } from '../platform/log.js';
import { advisoryLocks } from './advisory-locks.js';
import type { Database, Transaction } from './database.js';
import { driverError } from './failures.js';

const tickMs = 25;
/** Everybody queues behind a lock that is waited for. This is well under the second after which PostgreSQL looks for a deadlock. */
const lockWaitMs = 250;
const longestPauseMs = 3000;
const politeTries = 3;
const ticksToLook = 8;

export interface MigrationLock {
  /** The backend for which those who wait on it, while they hold what it needs, are cancelled. */
  favoured?: number;
}

const takeLock = `SELECT pg_try_advisory_xact_lock(${advisoryLocks.migration}, 0) AS taken`;

const cancelWaitersInTheWay = (pid: number) => `
  SELECT pg_stat_clear_snapshot();
  SELECT pg_cancel_backend(pid) FROM pg_stat_activity
  WHERE pid = ANY(pg_blocking_pids(${pid})) AND usename = current_user AND wait_event_type = 'Lock'
    AND application_name NOT LIKE 'pg\\_%'`;

// A concurrent build of an index waits for the end of each transaction that it finds in a statement. If that
// is ours, or that of a 0.1.0 replica which queues for our lock, we wait for each other, and PostgreSQL cannot
// see it. So nobody may wait for us. Nor may a build wait for others without end.
const cancelEndlessWaits = (patienceMs: number) => `
  SELECT pg_stat_clear_snapshot();
  SELECT pg_cancel_backend(pid) FROM pg_stat_activity a
  WHERE wait_event_type = 'Lock' AND usename = current_user AND datname = current_database()
    AND (pg_backend_pid() = ANY(pg_blocking_pids(pid))
      OR application_name = 'tm_migration' AND EXISTS (
        SELECT FROM pg_locks WHERE pid = a.pid AND waitstart < clock_timestamp() - interval '${patienceMs} ms'))`;

/** Runs `work`, on other connections, while one transaction keeps all other replicas from migrating. */
export async function withMigrationLock<Value>(
  db: Database,
  { lockWithinMs, patienceMs }: { lockWithinMs: number; patienceMs: number },
  work: (lock: MigrationLock) => Promise<Value>,
): Promise<Value> {
  // It does not wait in the database: a concurrent build of an index would in turn wait for that statement.
  for (const until = performance.now() + lockWithinMs; performance.now() < until; await sleep(2 * tickMs)) {
    const done = await db.transaction(async (tx) => {
      const [{ taken }] = (await tx.executeSql(takeLock)).rows as [{ taken: boolean }];
      return taken && { value: await holdDuring(tx, patienceMs, work) };
    });
    if (done) return done.value;
  }
  throw new TmError(
    'unavailable',
    'Another replica is still migrating the database. Try again when it is done.',
  );
}

/** Each tick also shows that we live. The lock of a replica that is frozen goes with its idle transaction. */
async function holdDuring<Value>(
  tx: Transaction,
  patienceMs: number,
  work: (lock: MigrationLock) => Promise<Value>,
): Promise<Value> {
  const lock: MigrationLock = {};
  const working = work(lock);
  const ended = working.then(
    () => true,
    () => true,
  );
  try {
    for (let tick = 1; !(await Promise.race([ended, sleep(tickMs, false)])); tick++) {
      const otherwise = tick % ticksToLook === 0 ? cancelEndlessWaits(patienceMs) : 'SELECT';
      await tx.executeSql(lock.favoured ? cancelWaitersInTheWay(lock.favoured) : otherwise);
    }
  } finally {
    await ended;
  }
  return working;
}

const prepare = `
  SELECT pg_backend_pid() AS pid, set_config('lock_timeout', '${lockWaitMs}', true),
    set_config('client_min_messages', 'warning', true)`;

// An idle session may seem to hold something: it has just begun anew, or it reads a notification under its last
// statement's time. Another user's shows no times, and is taken to be older than only our short transactions.
const oldestHolder = `
  SELECT pid, application_name AS name FROM pg_stat_activity a
  WHERE datname = current_database() AND application_name <> 'tm_migration' AND pid <> pg_backend_pid()
    AND (backend_xmin IS NOT NULL OR EXISTS (SELECT FROM pg_locks WHERE pid = a.pid AND locktype = 'relation' AND granted))
    AND (state <> 'idle' AND xact_start IS NOT NULL OR backend_start IS NULL)
  ORDER BY coalesce(xact_start, now() - interval '1 s') LIMIT 1`;

const findHolder = async (db: Database) =>
  (await db.queryByCost<{ pid: number; name: string }>(oldestHolder))[0];

export async function tablesStayInUse(db: Database): Promise<TmError> {
  const holder = await findHolder(db);
  const who = holder ? `; the oldest user is PostgreSQL's process ${holder.pid}, "${holder.name}"` : '';
  return new TmError('unavailable', `its tables stay in use${who}`);
}

/**
 * Runs `alter` in a transaction that gives way when a table is not soon free, and tries again. Under steady
 * load somebody always takes two tables in the other order; so after a few tries it is they who give way.
 */
export async function alterTables(
  { db, lock, log, patienceMs }: { db: Database; lock: MigrationLock; log: Logger; patienceMs: number },
  alter: (tx: Transaction) => Promise<unknown>,
): Promise<void> {
  const until = performance.now() + patienceMs;
  for (let tries = 1; ; tries++) {
    try {
      return await db.transaction(async (tx) => {
        const [{ pid }] = (await tx.executeSql(prepare)).rows as [{ pid: number }];
        if (tries > politeTries) lock.favoured = pid;
        await alter(tx).finally(() => (lock.favoured = undefined));
      });
    } catch (error) {
      if (!['55P03', '40P01'].includes(driverError(error).code ?? '')) throw error;
    }
    if (performance.now() > until) throw await tablesStayInUse(db);
    if (tries === 2 * politeTries)
      log.warn({ holder: await findHolder(db) }, 'the migration waits for tables that are in use');
    await sleep(Math.min(tries * lockWaitMs, longestPauseMs));
  }
}
