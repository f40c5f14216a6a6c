// Tells a fault of the database from a fault of the statement.
import pg from 'pg';
import { TmError, hasCode } from '../contract/errors.js';
import { type Fault, faultCatalogue } from '../contract/faults.js';

export type DatabaseFault = Extract<Fault, `database_${string}`>;

/** The connection is open, and nothing has come over it for too long. */
export class Silence extends Error {
  override readonly name = 'Silence';
}

/** For a fault that somebody must mend first. */
const retryAfterMs = 1000;

/** A lost connection, a deadlock, exhausted resources, a shutdown, a cancel, a time-out and a failing disk. */
const passingStates = /^(08|40|53|57|58030|25P03|55P03)/;

export function faultOf(error: Error): DatabaseFault | undefined {
  if (!(error instanceof pg.DatabaseError))
    return error instanceof Silence || /timeout/.test(error.message) ? 'database_slow' : undefined;
  const { code, routine } = error;
  // A standby refuses to plan any statement that names an unlogged table.
  if (code === '25006' || (code === '0A000' && routine === 'get_relation_info')) return 'database_read_only';
  if (code === '53100') return 'database_disk_full';
  return code === '57014' || code === '53300' ? 'database_slow' : undefined;
}

/** Whether the pool's other connections are likely to fail the same way, where new ones might not. */
export function spoilsPool(error: Error, connectedForMs: number): boolean {
  // After a failover a new connection may lead to the new primary, but one that was just made has not.
  if (faultOf(error) === 'database_read_only') return connectedForMs > retryAfterMs;
  return error instanceof Silence || isOutdated(error);
}

/** Whether the database has refused a write, and is otherwise well. */
export function refusesWrites(error: Error): boolean {
  const fault = faultOf(error);
  return fault === 'database_read_only' || fault === 'database_disk_full';
}

/** A migration has changed what a prepared statement returns. On that connection it would fail for good. */
function isOutdated(error: Error): boolean {
  return error instanceof pg.DatabaseError && error.routine === 'RevalidateCachedQuery';
}

/** Whatever says nothing against the statement itself becomes `unavailable`, which callers retry. */
export function explain(cause: Error): Error {
  const fault = faultOf(cause);
  if (fault && refusesWrites(cause))
    return new TmError('unavailable', `${faultCatalogue[fault].meaning} Try again later.`, {
      cause,
      retryAfterMs,
    });
  if (cause instanceof pg.DatabaseError && !passingStates.test(cause.code ?? '') && !isOutdated(cause))
    return cause;
  const state = fault ? 'did not answer in time' : 'is not available';
  return new TmError('unavailable', `The database ${state}. Try again soon.`, { cause });
}

/** What the driver raised, before it was explained. */
export function driverError(error: unknown): NodeJS.ErrnoException {
  return ((hasCode(error, 'unavailable') && error.cause) || error) as NodeJS.ErrnoException;
}

export function violates(error: unknown, constraint: string): boolean {
  return error instanceof pg.DatabaseError && error.constraint === constraint;
}
