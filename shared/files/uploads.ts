// From an upload to a message's file.
import { TmError } from '../contract/errors.js';
import type { Attachment } from '../contract/schemas/attachments.js';
import type { Queryable, Transaction } from '../db/database.js';
import { type FileSettings, countedBytes } from './quota.js';

/** `wholeText` marks the file of which the message's text is only the start. */
export type StoredFile = Attachment & { wholeText?: true };

export const attachmentColumns = 'id, name, type, bytes::float8, sha256';

const take = `
  WITH taken AS (
    UPDATE files f SET message_id = $2, room_id = $3
    WHERE id = ANY($4) AND (message_id IS NULL) IS TRUE RETURNING ${countedBytes} AS bytes)
  INSERT INTO file_usage SELECT $1, coalesce(sum(bytes), 0) FROM taken HAVING tm_require(count(*) = cardinality($4), 'uploads_are_free')
  ON CONFLICT (identity_id) DO UPDATE SET bytes = file_usage.bytes + excluded.bytes`;

function uploadNotFound(): TmError {
  return new TmError(
    'file_not_found',
    'A file is no upload of yours, has been pruned, or is in another message already. Upload it again.',
  );
}

export function requireFewFiles(ids: string[] | undefined, { filesPerMessage }: FileSettings): void {
  if (ids && ids.length > filesPerMessage)
    throw new TmError(
      'too_many_files',
      `A message holds at most ${filesPerMessage} files (TM_FILES_PER_MESSAGE). Pack them in an archive, or send several messages.`,
    );
}

/** In the order given. Whether they are still free is seen when they are taken. */
export async function findUploads(db: Queryable, ownerId: string, ids: string[]): Promise<Attachment[]> {
  const rows = await db.query<Attachment & { ownerId: string }>(
    `SELECT ${attachmentColumns}, owner_id FROM files WHERE id = ANY($1)`,
    [ids],
  );
  return ids.map((id) => {
    const row = rows.find((found) => found.id === id);
    if (row?.ownerId !== ownerId || row.sha256 === null) throw uploadNotFound();
    return toAttachment(row);
  });
}

export function toAttachment({ id, name, type, bytes, sha256 }: Attachment): Attachment {
  return { id, name, type, bytes, sha256 };
}

/** In the message's own transaction, so that it and its files appear together. */
export function takeUploads(
  tx: Transaction,
  { id, roomId, senderId, files }: { id: string; roomId: string; senderId: string; files?: Attachment[] },
): void {
  if (!files) return;
  tx.refuseWith('uploads_are_free', uploadNotFound);
  tx.write(take, [senderId, id, roomId, files.map((file) => file.id)]);
}

/** Those of them that no message has taken. */
export async function dropUploads(db: Queryable, files: Attachment[]): Promise<void> {
  await db.query('DELETE FROM files WHERE id = ANY($1) AND (message_id IS NULL) IS TRUE', [
    files.map(({ id }) => id),
  ]);
}
