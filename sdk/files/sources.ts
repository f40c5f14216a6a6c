// What can be attached, as one shape that an upload reads.
import { createReadStream } from 'node:fs';
import { access, constants, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { TmError, messageOf } from '../../shared/contract/errors.js';

/** A stream is read only once, so its upload is not tried again after a fault. */
type FileData = Uint8Array | AsyncIterable<Uint8Array | string>;

/** A path, a buffer or a stream; or one of them with a name and a media type of your choosing. */
export type FileSource =
  string | FileData | ({ name?: string; type?: string } & ({ path: string } | { data: FileData | string }));

export interface OpenSource {
  name: string;
  type?: string;
  /** If it is known, `read` may be called again. */
  bytes?: number;
  read: () => AsyncIterable<Uint8Array | string> | Iterable<Uint8Array>;
}

export async function openSource(source: FileSource): Promise<OpenSource> {
  if (typeof source === 'string') return openPath(source);
  if (typeof source !== 'object' || source === null) throw notAFile();
  if (source instanceof Uint8Array || Symbol.asyncIterator in source) return openData(source);
  const opened = 'path' in source ? await openPath(source.path) : openData(source.data);
  return { ...opened, name: source.name ?? opened.name, type: source.type };
}

function openData(given: FileData | string): OpenSource {
  const data = typeof given === 'string' ? Buffer.from(given) : given;
  if (data instanceof Uint8Array) return { name: 'file', bytes: data.length, read: () => [data] };
  if (!data?.[Symbol.asyncIterator]) throw notAFile();
  const { path } = data as { path?: unknown };
  const name = typeof path === 'string' ? basename(path) : 'file';
  // A stream that fails before its turn must not end the process. Reading it raises the same error.
  (data as Partial<NodeJS.EventEmitter>).on?.('error', () => undefined);
  return { name, read: () => explained(name, data) };
}

async function openPath(path: string): Promise<OpenSource> {
  const [stats] = await Promise.all([stat(path), access(path, constants.R_OK)]).catch((error: unknown) => {
    throw unreadable(path, error);
  });
  if (stats.isDirectory()) throw unreadable(path, 'it is a folder; pack it first, for example with tar');
  const name = basename(path);
  // A pipe has no size, and a file under /proc claims to have none.
  if (!stats.isFile() || stats.size === 0)
    return { name, read: () => explained(path, createReadStream(path)) };
  return { name, bytes: stats.size, read: () => explained(path, readExactly(path, stats.size)) };
}

/** A log that is still growing goes as far as it had got. */
async function* readExactly(path: string, bytes: number): AsyncGenerator<Buffer> {
  const stream = createReadStream(path, { end: bytes - 1 });
  yield* stream;
  if (stream.bytesRead < bytes) throw new Error('it shrank while it was being read');
}

async function* explained<Chunk>(name: string, chunks: AsyncIterable<Chunk>): AsyncGenerator<Chunk> {
  try {
    yield* chunks;
  } catch (error) {
    throw unreadable(name, error);
  }
}

function unreadable(name: string, cause: unknown): TmError {
  const isMissing = (cause as NodeJS.ErrnoException).code === 'ENOENT';
  const why = isMissing ? 'there is no such file' : messageOf(cause);
  return new TmError('file_unreadable', `Cannot attach ${name}: ${why}.`, { cause });
}

function notAFile(): TmError {
  return new TmError('usage', 'A file is a path, a buffer, a stream, {name, path} or {name, data}.');
}
