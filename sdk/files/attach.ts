import { TmError } from '../../shared/contract/errors.js';
import type { Input } from '../../shared/contract/endpoints.js';
import { describeBytes } from '../../shared/words/bytes.js';
import type { CallOptions, Connection } from '../connection/connection.js';
import { type FileSource, type OpenSource, openSource } from './sources.js';
import { type TransferOptions, upload } from './transfer.js';

export async function fileLimitsOf(connection: Connection, { signal }: CallOptions) {
  const { files } = await connection.call('server.info', {}, { signal });
  if (!files) throw new TmError('route_not_found', 'This server is too old to take files. Upgrade it.');
  return files;
}

/** Uploads a send's files and gives their ids. What is plainly past a limit is refused before any is read. */
export async function uploadForSend(
  connection: Connection,
  { room, key }: Input<'messages.send'>,
  files: FileSource[],
  options: TransferOptions,
): Promise<string[]> {
  const sources = await connection.unlessClosed(Promise.all(files.map(openSource)));
  requireWithin(await fileLimitsOf(connection, options), sources);
  const ids: string[] = [];
  for (const [index, source] of sources.entries()) {
    // Whatever part of the key is lost here, only the very same bytes count as a repeat.
    const ownKey = `${index}:${key?.trim().slice(0, 150).toWellFormed()}`;
    ids.push((await upload(connection, source, { ...options, room, key: ownKey })).id);
  }
  return ids;
}

function requireWithin(
  { maxBytes, perMessage }: { maxBytes: number; perMessage: number },
  sources: OpenSource[],
): void {
  if (sources.length > perMessage)
    throw new TmError(
      'too_many_files',
      `A message holds at most ${perMessage} files (TM_FILES_PER_MESSAGE). Pack them in an archive, or send several messages.`,
    );
  const large = sources.find(({ bytes = 0 }) => bytes > maxBytes);
  if (large)
    throw new TmError(
      'file_too_large',
      `${large.name} is larger than the limit of ${describeBytes(maxBytes)} (TM_MAX_FILE_MB). Compress it, or send a part.`,
    );
}
