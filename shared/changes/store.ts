import type { Queryable, Transaction } from '../db/database.js';
import type { Recorded } from './rules.js';

export interface ChangesKey {
  id: string;
  runtimeId: string;
  kind: 'thread' | 'project';
  roomId: string;
  messageId: string;
  requesterId: string;
  agentId: string;
}

/** The SQL for a `Recorded`, or null. */
export const recordedJson = (id: string, runtimeId?: string) =>
  `(SELECT json_build_object('version', version, 'work', work) FROM changes
    WHERE id = ${id}${runtimeId ? ` AND runtime_id = ${runtimeId}` : ''})`;

const write = `
  INSERT INTO changes (id, runtime_id, kind, room_id, message_id, requester_id, agent_id, version, work, updated_at)
  VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)
  ON CONFLICT (id, runtime_id) DO UPDATE SET version = excluded.version, work = excluded.work, updated_at = excluded.updated_at`;

export async function readRecorded(db: Queryable, id: string, runtimeId: string): Promise<Recorded | null> {
  const statement = `SELECT ${recordedJson('$1', '$2')} AS recorded`;
  return (await db.query<{ recorded: Recorded | null }>(statement, [id, runtimeId]))[0]?.recorded ?? null;
}

export function writeRecorded(
  tx: Transaction,
  key: ChangesKey,
  { version, work }: Recorded,
  now: Date,
): void {
  const { id, runtimeId, kind, roomId, messageId, requesterId, agentId } = key;
  const values = [id, runtimeId, kind, roomId, messageId, requesterId, agentId];
  tx.write(write, [...values, version, JSON.stringify(work), now]);
}
