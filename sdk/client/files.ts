import { buffer } from 'node:stream/consumers';
import type { Attachment } from '../../shared/contract/schemas/attachments.js';
import type { QuestionStatus } from '../../shared/contract/schemas/questions.js';
import { type CallOptions, type Connection, quickRetries } from '../connection/connection.js';
import { retryPassingFaults } from '../connection/retry.js';
import { saveTo } from '../files/save.js';
import { type FileSource, openSource } from '../files/sources.js';
import { type TransferOptions, type UploadOptions, download, upload } from '../files/transfer.js';

/** A file's id, or its entry in a message. */
type FileReference = string | Attachment;

export function filesOf(connection: Connection) {
  const get = (id: string, { signal }: CallOptions = {}) => connection.call('files.get', { id }, { signal });

  async function* stream(file: FileReference, options: TransferOptions = {}): AsyncGenerator<Buffer> {
    yield* download(connection, typeof file === 'string' ? await get(file, options) : file, options);
  }

  function again<Value>(action: () => Promise<Value>, { signal }: CallOptions): Promise<Value> {
    const { closing } = connection;
    return retryPassingFaults(() => (closing.throwIfAborted(), action()), { signal, retries: quickRetries });
  }

  return {
    get,
    list: (room: string, options?: CallOptions) =>
      connection.all((paging) => connection.call('files.list', { room, ...paging }, options)),
    /** Its bytes as they come. The hash is checked at the end. */
    stream,
    read: (file: FileReference, options: TransferOptions = {}) =>
      again(() => buffer(stream(file, options)), options),
    /** The file appears at the path only when it is whole and its hash is right. */
    save: (file: FileReference, path: string, options: TransferOptions & { overwrite?: boolean } = {}) =>
      again(() => saveTo(path, stream(file, options), options.overwrite), options),
    /** For `connection.call`, whose sends take the ids of uploads. `send` does this by itself. */
    upload: async (source: FileSource, options: UploadOptions = {}) =>
      upload(connection, await openSource(source), options),
  };
}

/** An answer that was too long for its parts is fetched from its file. */
export async function withWholeReply(
  files: ReturnType<typeof filesOf>,
  status: QuestionStatus,
  { signal }: CallOptions,
): Promise<QuestionStatus> {
  if (status.wholeText === undefined) return status;
  return { ...status, reply: (await files.read(status.wholeText, { signal })).toString() };
}
