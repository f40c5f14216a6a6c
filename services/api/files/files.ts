import { TmError } from '../../../shared/contract/errors.js';
import type { Attachment } from '../../../shared/contract/schemas/attachments.js';
import type { SentFile } from '../../../shared/contract/schemas/files.js';
import type { Queryable } from '../../../shared/db/database.js';
import { readFile, storeFile } from '../../../shared/files/store.js';
import { resolveRecipient, resolveRoom } from '../../../shared/rooms/resolve.js';
import type { Call, Operations } from '../call.js';

type Row = Omit<SentFile, 'createdAt'> & { createdAt: Date };

const sentFiles = (chosen: string) => `
  SELECT f.id, f.name, f.type, f.bytes::float8, f.sha256, f.room_id AS conversation_id, f.message_id, m.seq, m.created_at,
    (SELECT json_build_object('id', s.id, 'number', s.number, 'name', s.name) FROM identities s WHERE s.id = m.sender_id) AS sender
  FROM (SELECT * FROM files ${chosen}) f CROSS JOIN LATERAL (SELECT * FROM messages WHERE id = f.message_id OFFSET 0) m
  ORDER BY f.id`;

const ofRoom = sentFiles(
  `WHERE room_id = $1 AND id > coalesce($2::uuid, '00000000-0000-0000-0000-000000000000') ORDER BY id LIMIT $3`,
);

const byId = sentFiles(
  'WHERE id = $1 AND (SELECT open FROM members WHERE room_id = files.room_id AND identity_id = $2)',
);

const toSentFile = (row: Row): SentFile => ({ ...row, createdAt: row.createdAt.toISOString() });

export const fileOperations = {
  async 'files.upload'({ room, ...file }, call) {
    const { db, caller, settings, body } = call;
    if (room !== undefined) await resolveRecipient(db, caller.id, room);
    return storeFile(
      paced(call),
      settings,
      { ...file, ownerId: caller.id, bytes: body?.bytes },
      body?.chunks ?? [],
    );
  },

  async 'files.list'({ room, after, limit }, { db, caller }) {
    const { id } = await resolveRoom(db, caller.id, room);
    return (await db.query<Row>(ofRoom, [id, after, limit])).map(toSentFile);
  },

  'files.get': findFile,
  'files.download': findFile,
} satisfies Partial<Operations>;

async function findFile({ id }: { id: string }, { db, caller }: Call): Promise<SentFile> {
  const [row] = await db.query<Row>(byId, [id, caller.id]);
  if (row) return toSentFile(row);
  throw new TmError(
    'file_not_found',
    `No room of yours has a file ${id}. "tm files list ROOM" shows a room's files.`,
  );
}

/** The bytes of a file that `files.download` has let the caller have. */
export function bytesOf(file: Attachment, call: Call): AsyncIterable<Buffer> {
  return readFile(paced(call), file);
}

/** However many transfers one identity has, they leave most of the pool to everybody else. */
function paced({ db, rates, caller }: Call): Pick<Queryable, 'query'> {
  return { query: (text, values) => rates.chunks.pass(caller.id, () => db.query(text, values)) };
}
