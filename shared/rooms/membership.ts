// The two changes of access to a room. Both take the room's lock, as a send does.
import type { Transaction } from '../db/database.js';
import { settleQuestions } from '../questions/settle.js';
import { lockRoom } from './lock.js';

const open = `
  WITH opened AS (
    INSERT INTO members (room_id, identity_id) SELECT $1, unnest($2::uuid[])
    ON CONFLICT (room_id, identity_id) DO UPDATE SET open = true)
  INSERT INTO scan_requests (runtime_id, room_id) SELECT id, $1 FROM runtimes WHERE agent_id = ANY($2)
  RETURNING runtime_id`;

const close = `
  WITH closed AS (UPDATE members SET open = false WHERE room_id = $1 AND identity_id = ANY($2))
  SELECT id AS runtime_id FROM runtimes WHERE agent_id = ANY($2)`;

// A job that waits for one of these would otherwise wait for ever.
const delegatedInVain = `
  SELECT message_id FROM questions WHERE state = 'open' AND parent_job_id IS NOT NULL AND room_id = $1
    AND (asker_id = ANY($2) OR (addressees <> '{}' AND addressees <@ $2))`;

export async function openRoomTo(tx: Transaction, roomId: string, identityIds: string[]): Promise<void> {
  await lockRoom(tx, roomId);
  for (const { runtimeId } of await tx.query<{ runtimeId: string }>(open, [roomId, identityIds]))
    tx.notify('tm_scanner', runtimeId);
  await tellMembers(tx, roomId);
}

export async function closeRoomTo(tx: Transaction, roomId: string, identityIds: string[]): Promise<void> {
  await lockRoom(tx, roomId);
  await tellMembers(tx, roomId);
  for (const { runtimeId } of await tx.query<{ runtimeId: string }>(close, [roomId, identityIds]))
    tx.notify('tm_api', `check:${runtimeId}`);
  const stranded = await tx.query<{ messageId: string }>(delegatedInVain, [roomId, identityIds]);
  await settleQuestions(tx, {
    ends: stranded.map(({ messageId }) => ({ questionId: messageId, state: 'unanswered' })),
  });
}

export async function memberIdsOf(tx: Transaction, roomId: string): Promise<string[]> {
  const rows = await tx.query<{ identityId: string }>(
    'SELECT identity_id FROM members WHERE room_id = $1 AND open ORDER BY identity_id',
    [roomId],
  );
  return rows.map(({ identityId }) => identityId);
}

export async function tellMembers(tx: Transaction, roomId: string): Promise<void> {
  for (const id of await memberIdsOf(tx, roomId)) tx.notify('tm_api', `identity:${id}`);
}
