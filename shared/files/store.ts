// Bytes into PostgreSQL and out again. Each chunk is a statement of its own, so that whoever is slow
// at the other end holds no connection.
import { createHash } from 'node:crypto';
import { v7 as uuid } from 'uuid';
import { TmError } from '../contract/errors.js';
import { typeOfFile } from '../contract/file-types.js';
import type { Attachment } from '../contract/schemas/attachments.js';
import { type Queryable, violates } from '../db/database.js';
import { type FileSettings, fileTooLarge, megabyte, quotaFull, usedBytes } from './quota.js';
import { attachmentColumns } from './uploads.js';

/** The driver reads a chunk as hexadecimal text, which at this size is still short-lived garbage. */
const chunkBytes = 60 * 1024;

export interface NewFile {
  ownerId: string;
  name: string;
  type?: string;
  /** If it is known beforehand, a file past a limit is refused unread. */
  bytes?: number;
  sha256?: string;
  key?: string;
}

type Statements = Pick<Queryable, 'query'>;

// An earlier try with the same key gives way to this one at its end, and so does not count against it.
const begin = `
  WITH begun AS (INSERT INTO files (owner_id, id, name, upload_key) VALUES ($1, $2, $3, $4))
  SELECT ${usedBytes}::float8 AS used,
    (SELECT coalesce(max(bytes), 0)::float8 FROM files WHERE owner_id = $1 AND upload_key = $4) AS replaced`;

// Only the seal waits for the disk. If a crash has taken chunks back, the count of bytes shows it.
const addChunk = `
  WITH grown AS (
    UPDATE files SET bytes = bytes + length($4::bytea), touched_at = tm_now() WHERE id = $2 AND bytes = $3 RETURNING id)
  INSERT INTO file_chunks SELECT id, $3, $4 FROM grown
  RETURNING ${usedBytes}::float8 AS used, set_config('synchronous_commit', 'off', true)`;

const seal = `
  UPDATE files SET type = $2, sha256 = $3, touched_at = tm_now() WHERE id = $1 AND bytes = $4
  RETURNING ${attachmentColumns}`;

const findTwin = `
  UPDATE files SET touched_at = tm_now() WHERE owner_id = $1 AND upload_key = $2 AND sha256 = $3
  RETURNING ${attachmentColumns}`;

const dropOtherTries = `
  DELETE FROM files WHERE id = ANY(ARRAY(
    SELECT id FROM files WHERE owner_id = $1 AND upload_key = $2 AND sha256 IS NULL FOR UPDATE SKIP LOCKED))`;

/** Stores an upload, which a draft's `files` can then take. If it fails, nothing of it stays. */
export async function storeFile(
  db: Statements,
  settings: FileSettings,
  file: NewFile,
  source: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
): Promise<Attachment> {
  const { ownerId, name } = file;
  const [mostBytes, quota] = [settings.maxFileMb * megabyte, settings.fileQuotaMb * megabyte];
  if ((file.bytes ?? 0) > mostBytes) throw fileTooLarge(settings);
  const id = uuid();
  const key =
    file.key &&
    createHash('sha256')
      .update(JSON.stringify([file.key, name, file.type]))
      .digest('base64url');
  type Room = { used: number; replaced: number };
  const [{ used, replaced }] = (await db.query<Room>(begin, [ownerId, id, name, key])) as [Room];
  try {
    if (used - replaced + Math.max(1, file.bytes ?? 0) > quota) throw quotaFull(settings);
    const hash = createHash('sha256');
    let [bytes, type] = [0, file.type];
    for await (const chunk of inChunks(source)) {
      if (bytes + chunk.length > mostBytes) throw fileTooLarge(settings);
      const [before] = await db.query<Pick<Room, 'used'>>(addChunk, [ownerId, id, bytes, chunk]);
      if (!before) throw startLost();
      if (before.used - replaced + chunk.length > quota) throw quotaFull(settings);
      type ??= typeOfFile(name, chunk);
      hash.update(chunk);
      bytes += chunk.length;
    }
    const sha256 = hash.digest('hex');
    if (sha256 !== (file.sha256 ?? sha256))
      throw new TmError(
        'file_corrupt',
        'The bytes that arrived do not have the given sha256. Send them again.',
      );
    const [sealed] = await db
      .query<Attachment>(seal, [id, type ?? 'text/plain', sha256, bytes])
      .catch(unlessTwin);
    const [stored] = sealed ? [sealed] : await db.query<Attachment>(findTwin, [ownerId, key, sha256]);
    if (!stored) throw startLost();
    if (key) await db.query(dropOtherTries, [ownerId, key]);
    return stored;
  } catch (error) {
    // If the database is what failed, the dispatcher prunes it later.
    await db.query('DELETE FROM files WHERE id = $1 AND sha256 IS NULL', [id]).catch(() => undefined);
    throw error;
  }
}

function unlessTwin(error: unknown): [] {
  if (violates(error, 'files_by_key')) return [];
  throw error;
}

function startLost(): TmError {
  return new TmError(
    'unavailable',
    "The upload's start is gone: another with its key ended first, or the database restarted. Try again.",
  );
}

/** Each is the same buffer, and so is good only until the next is asked for. */
async function* inChunks(source: AsyncIterable<Uint8Array> | Iterable<Uint8Array>): AsyncGenerator<Buffer> {
  const chunk = Buffer.alloc(chunkBytes);
  let filled = 0;
  for await (const piece of source) {
    for (let from = 0; from < piece.length;) {
      const part = piece.subarray(from, from + chunkBytes - filled);
      chunk.set(part, filled);
      [from, filled] = [from + part.length, (filled + part.length) % chunkBytes];
      if (filled === 0) yield chunk;
    }
  }
  if (filled > 0) yield chunk.subarray(0, filled);
}

/** It checks no access, and raises if the file is erased on the way. */
export async function* readFile(db: Statements, { id, bytes }: Attachment): AsyncGenerator<Buffer> {
  for (let start = 0; start < bytes;) {
    const [chunk] = await db.query<{ data: Buffer }>(
      'SELECT data FROM file_chunks WHERE file_id = $1 AND start = $2',
      [id, start],
    );
    if (!chunk) throw new TmError('file_not_found', 'The file has been erased.');
    start += chunk.data.length;
    yield chunk.data;
  }
}
