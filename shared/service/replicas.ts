// Each replica says every second that it is alive and which faults it has, and sends itself a
// notification to learn whether they arrive.
import type { Fault } from '../contract/faults.js';
import type { Queryable } from '../db/database.js';
import { echoChannel } from '../db/listener.js';
import type { Logger } from '../platform/log.js';
import { startLoop } from '../platform/loop.js';
import type { OwnFaults } from './own-faults.js';
import type { ServiceName } from './store.js';

const beatMs = 1000;
const goneAfterMs = 5000;

const beat = `
  WITH beat AS (
    INSERT INTO replicas (id, service, seen_at, notified, faults) VALUES ($1, $2, clock_timestamp(), $3, $4)
    ON CONFLICT (id) DO UPDATE SET seen_at = excluded.seen_at, notified = excluded.notified, faults = excluded.faults)
  SELECT pg_notify('${echoChannel}', $1::text)`;

// A sign of life from the future was given before the clock was set back.
const lives = `abs(extract(epoch FROM clock_timestamp() - seen_at)) * 1000 < ${goneAfterMs}`;

/** The SQL test that the service has a replica. */
export const isRunning = (service: ServiceName) =>
  `EXISTS (SELECT FROM replicas WHERE service = '${service}' AND ${lives})`;

const living = `
  WITH r AS (SELECT * FROM replicas WHERE ${lives})
  SELECT service, count(r.id)::int AS replicas, count(r.id) FILTER (WHERE notified)::int AS notified,
    ceil(extract(epoch FROM clock_timestamp() - max(seen_at)) * 1000)::int AS silent_ms,
    ARRAY(SELECT DISTINCT unnest(faults) FROM r WHERE r.service = s.service) AS faults
  FROM unnest(ARRAY['api', 'scanner', 'dispatcher']) AS s(service) LEFT JOIN r USING (service)
  GROUP BY s.service ORDER BY s.service`;

export interface ServiceReplicas {
  service: ServiceName;
  replicas: number;
  /** How many of them notifications reach. */
  notified: number;
  /** Since the latest sign of life; null with no replica. */
  silentMs: number | null;
  faults: Fault[];
}

export function readReplicas(db: Queryable): Promise<ServiceReplicas[]> {
  return db.query<ServiceReplicas>(living);
}

export function announceReplica(db: Queryable, own: OwnFaults, log: Logger) {
  const id = crypto.randomUUID();
  let echoedAt = -Infinity;
  const notified = () => performance.now() - echoedAt < goneAfterMs;
  const loop = startLoop('announce', log, beatMs, async () => {
    const sentAt = performance.now();
    // That this row is written says that the database is not read only.
    const faults = own.list().filter((fault) => fault !== 'database_read_only');
    await db.query(beat, [id, own.service, notified(), faults]);
    own.disproved('database_read_only', sentAt);
  });
  return {
    beatNow: () => loop.runNow(),
    onEcho: (sender: string): void => {
      if (sender !== id) return;
      if (!notified()) loop.runNow();
      echoedAt = performance.now();
    },
    async stop(): Promise<void> {
      await loop.stop();
      // With the database away, the row goes stale by itself.
      await db.query('DELETE FROM replicas WHERE id = $1', [id]).catch(() => undefined);
    },
  };
}
