// One file up or down, hashed on its way.
import { createHash } from 'node:crypto';
import { TmError } from '../../shared/contract/errors.js';
import { toRequest } from '../../shared/contract/routes.js';
import type { Attachment } from '../../shared/contract/schemas/attachments.js';
import { type CallOptions, type Connection, quickRetries } from '../connection/connection.js';
import { retryPassingFaults } from '../connection/retry.js';
import type { OpenSource } from './sources.js';

export interface TransferOptions extends CallOptions {
  /** `total` is unknown for a stream. */
  onProgress?: (progress: { name: string; bytes: number; total?: number }) => void;
}

export interface UploadOptions extends TransferOptions {
  /** The same bytes, sent again with this key, are stored once. */
  key?: string;
  /** Refuse at once if a send to this room would be refused. */
  room?: string;
}

export function upload(
  connection: Connection,
  { name, type, bytes: total, read }: OpenSource,
  { key = crypto.randomUUID(), room, signal, onProgress }: UploadOptions,
): Promise<Attachment> {
  const { closing } = connection;
  const request = toRequest('files.upload', { name, type, key, room });

  async function tryOnce(): Promise<Attachment> {
    closing.throwIfAborted();
    const hash = createHash('sha256');
    async function* chunks() {
      let bytes = 0;
      for await (const piece of read()) {
        const chunk = typeof piece === 'string' ? Buffer.from(piece) : piece;
        hash.update(chunk);
        yield chunk;
        onProgress?.({ name, bytes: (bytes += chunk.length), total });
      }
    }
    const stored = (await connection.http.request({
      ...request,
      file: { chunks: chunks(), bytes: total },
      signal,
    })) as Attachment;
    if (stored.sha256 !== hash.digest('hex')) throw corrupt(name);
    return stored;
  }
  return retryPassingFaults(tryOnce, { signal, retries: total === undefined ? 0 : quickRetries });
}

/** It raises at its end if the bytes are not those that were sent. */
export async function* download(
  connection: Connection,
  { id, name, bytes: total, sha256 }: Attachment,
  { signal, onProgress }: TransferOptions,
): AsyncGenerator<Buffer> {
  const hash = createHash('sha256');
  let bytes = 0;
  for await (const chunk of connection.http.download({ ...toRequest('files.download', { id }), signal })) {
    hash.update(chunk);
    if ((bytes += chunk.length) > total) throw corrupt(name);
    yield chunk;
    onProgress?.({ name, bytes, total });
  }
  if (hash.digest('hex') !== sha256) throw corrupt(name);
}

function corrupt(name: string): TmError {
  return new TmError(
    'file_corrupt',
    `The bytes of ${name} do not match their hash: something changed them on the way or in storage. Try again.`,
  );
}
