// Each replica says every second that it is alive, and sends itself a notification to learn whether they arrive.
import type { Queryable } from '../db/database.js';
import { echoChannel } from '../db/listener.js';
import type { ServiceName } from './store.js';
import type { Logger } from '../platform/log.js';
import { startLoop } from '../platform/loop.js';

const beatMs = 1000;
const goneAfterMs = 5000;

const beat = `
  WITH beat AS (
    INSERT INTO replicas (id, service, seen_at, notified) VALUES ($1, $2, clock_timestamp(), $3)
    ON CONFLICT (id) DO UPDATE SET seen_at = excluded.seen_at, notified = excluded.notified)
  SELECT pg_notify('${echoChannel}', $1::text)`;

const living = `
  SELECT service, count(r.id)::int AS replicas, count(r.id) FILTER (WHERE notified)::int AS notified,
    ceil(extract(epoch FROM clock_timestamp() - max(seen_at)) * 1000)::int AS silent_ms
  FROM unnest(ARRAY['api', 'scanner', 'dispatcher']) AS service
  LEFT JOIN (SELECT * FROM replicas WHERE seen_at > now() - interval '${goneAfterMs} ms') r USING (service)
  GROUP BY service ORDER BY service`;

export interface ServiceReplicas {
  service: ServiceName;
  replicas: number;
  /** How many of them notifications reach. */
  notified: number;
  /** Since the latest sign of life; null with no replica. */
  silentMs: number | null;
}

export function readReplicas(db: Queryable): Promise<ServiceReplicas[]> {
  return db.query<ServiceReplicas>(living);
}

export function announceReplica(db: Queryable, service: ServiceName, log: Logger) {
  const id = crypto.randomUUID();
  let echoedAt = -Infinity;
  const notified = () => performance.now() - echoedAt < goneAfterMs;
  const loop = startLoop('announce', log, beatMs, async () => {
    await db.query(beat, [id, service, notified()]);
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
