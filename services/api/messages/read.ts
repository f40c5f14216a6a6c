import type { Checked } from '../../../shared/contract/endpoints.js';
import { TmError } from '../../../shared/contract/errors.js';
import type { Page } from '../../../shared/contract/schemas/messages.js';
import type { Queryable } from '../../../shared/db/database.js';
import { type StoredMessage, storedMessage, toMessage } from '../../../shared/messages/stored.js';
import { resolveRoom } from '../../../shared/rooms/resolve.js';
import type { Operations } from '../call.js';
import { packPage } from './pack.js';

type Paging = Omit<Checked<'messages.history'>, 'room'> & { maxBytes?: number };

export const readOperations = {
  async 'messages.get'({ room, messageId }, { db, caller }) {
    return toMessage(await readMessage(db, (await resolveRoom(db, caller.id, room)).id, messageId));
  },

  async 'messages.thread'({ room, messageId, ...paging }, { db, caller }) {
    const { threadId } = await readMessage(db, (await resolveRoom(db, caller.id, room)).id, messageId);
    return readPage(db, 'thread_id', threadId, paging);
  },

  async 'messages.history'({ room, ...paging }, { db, caller }) {
    return readPage(db, 'room_id', (await resolveRoom(db, caller.id, room)).id, paging);
  },
} satisfies Partial<Operations>;

export async function readMessage(db: Queryable, roomId: string, messageId: string): Promise<StoredMessage> {
  const [row] = await db.query<{ message: StoredMessage }>(
    `SELECT ${storedMessage} AS message FROM messages m WHERE id = $1`,
    [messageId],
  );
  if (row?.message.roomId !== roomId)
    throw new TmError(
      'message_not_found',
      `That room has no message ${messageId}. "tm history ROOM" shows its messages.`,
    );
  return row.message;
}

async function readPage(
  db: Queryable,
  column: 'room_id' | 'thread_id',
  id: string,
  paging: Paging,
): Promise<Page> {
  const { after = '0', before, limit, tail } = paging;
  const rows = await db.query<{ message: StoredMessage }>(
    `SELECT ${storedMessage} AS message FROM messages m
     WHERE ${column} = $1 AND seq > $2 AND seq <= coalesce($3::bigint - 1, 9223372036854775807)
     ORDER BY seq ${tail ? 'DESC' : 'ASC'} LIMIT $4`,
    [id, after, before, limit + 1],
  );
  return packPage(
    rows.map(({ message }) => toMessage(message)),
    paging,
  );
}
