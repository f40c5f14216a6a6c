// The one account of what is wrong, from which the API's report, /readyz and the metrics are made.
import { TmError } from '../contract/errors.js';
import type { Fault } from '../contract/faults.js';
import type { Queryable } from '../db/database.js';
import { driverError, faultOf } from '../db/failures.js';
import type { OwnFaults } from './own-faults.js';
import { type ServiceReplicas, readReplicas } from './replicas.js';

/** Sooner than the database's own bound, since whoever asks after health does not wait long. */
const answerWithinMs = 3000;

/** What a replica tells of its health from. */
export interface Examined {
  db: Queryable;
  ownFaults: OwnFaults;
}

export interface HealthReport {
  /** Absent when the database cannot tell. */
  services?: ServiceReplicas[];
  faults: Fault[];
}

export async function readHealth({ db, ownFaults }: Examined): Promise<HealthReport> {
  let services: ServiceReplicas[];
  try {
    services = await promptly(readReplicas(db));
  } catch (error) {
    const isStandby = faultOf(driverError(error)) === 'database_read_only';
    return { faults: [isStandby ? 'database_read_only' : 'database_unreachable'] };
  }
  const own = ownFaults.list();
  // No replica can give a sign of life then, so the rows say nothing.
  if (own.includes('database_read_only')) return { faults: ['database_read_only'] };
  for (const entry of services) {
    const { service, replicas, notified } = entry;
    const faults = new Set([...entry.faults, ...(service === ownFaults.service ? own : [])]);
    if (replicas === 0 && service !== 'api') faults.add(`no_${service}`);
    if (notified < replicas) faults.add('no_notifications');
    entry.faults = [...faults];
  }
  return { services, faults: [...new Set(services.flatMap(({ faults }) => faults))] };
}

export function promptly<Value>(reading: Promise<Value>): Promise<Value> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(databaseAway()), answerWithinMs);
    reading
      .then(resolve, reject)
      .finally(() => clearTimeout(timer))
      .catch(reject);
  });
}

export const databaseAway = () =>
  new TmError('unavailable', 'The database is not available. Try again soon.');
