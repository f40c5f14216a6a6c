// What became of each delivery. Each outcome keeps its own latest, so a flood of one pushes out no other.
import { limits } from '../../../shared/contract/limits.js';
import type { HookDelivery } from '../../../shared/contract/schemas/hooks.js';
import type { Queryable } from '../../../shared/db/database.js';

export type LogEntry = Omit<HookDelivery, 'at' | 'question'>;

const append = `
  WITH hook AS (SELECT id FROM hooks WHERE id = $1 FOR KEY SHARE), dropped AS (
    DELETE FROM hook_deliveries WHERE ctid = ANY(ARRAY(
      SELECT ctid FROM hook_deliveries WHERE hook_id = (SELECT id FROM hook) AND outcome = $2 AND position <= (
        SELECT position FROM hook_deliveries WHERE hook_id = $1 AND outcome = $2
        ORDER BY position DESC OFFSET ${limits.hookLogItems - 1} LIMIT 1)
      FOR UPDATE SKIP LOCKED)))
  INSERT INTO hook_deliveries (hook_id, outcome, event, delivery_id, message_id, detail)
  SELECT id, $2, $3, $4, $5, $6 FROM hook RETURNING 1`;

const latest = `
  SELECT at, json_strip_nulls(json_build_object(
    'outcome', outcome, 'event', event, 'deliveryId', delivery_id, 'detail', detail, 'messageId', message_id,
    'question', (SELECT state FROM questions WHERE message_id = d.message_id))) AS entry
  FROM (SELECT * FROM hook_deliveries WHERE hook_id = $1 ORDER BY position DESC LIMIT $2) d ORDER BY position DESC`;

/** Resolves to whether the webhook is still there. It then stays until the transaction ends. */
export async function logDelivery(db: Queryable, hookId: string, entry: LogEntry): Promise<boolean> {
  const { outcome, event, deliveryId, messageId, detail } = entry;
  return (await db.query(append, [hookId, outcome, event, deliveryId, messageId, detail])).length > 0;
}

export async function readLog(db: Queryable, hookId: string, limit: number): Promise<HookDelivery[]> {
  const rows = await db.query<{ at: Date; entry: LogEntry }>(latest, [hookId, limit]);
  return rows.map(({ at, entry }) => ({ at: at.toISOString(), ...entry }));
}
