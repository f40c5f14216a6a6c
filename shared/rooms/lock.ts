import type { Transaction } from '../db/database.js';

/** Whoever writes to a room, or changes who may, holds its lock. */
export async function lockRoom(tx: Transaction, roomId: string): Promise<void> {
  await tx.query('SELECT FROM rooms WHERE id = $1 FOR NO KEY UPDATE', [roomId]);
}

/**
 * For a change to an agent's set of runtimes. A send holds its room's lock, so each message is
 * either stored before the change or meets the new set.
 */
export async function lockRoomsOf(tx: Transaction, identityId: string): Promise<void> {
  await tx.query(
    'SELECT FROM rooms WHERE id = ANY(ARRAY(SELECT room_id FROM members WHERE identity_id = $1)) ORDER BY id FOR NO KEY UPDATE',
    [identityId],
  );
}
