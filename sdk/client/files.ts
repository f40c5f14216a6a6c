// What moves a file's bytes is loaded when one is moved, so that a plain send does not wait for it.
import type { Attachment } from '../../shared/contract/schemas/attachments.js';
import type { QuestionStatus } from '../../shared/contract/schemas/questions.js';
import { type CallOptions, type Connection, quickRetries } from '../connection/connection.js';
import { retryPassingFaults } from '../connection/retry.js';
import type { FileSource } from '../files/sources.js';
import type { TransferOptions, UploadOptions } from '../files/transfer.js';

/** A file's id, or its entry in a message. */
type FileReference = string | Attachment;

export function filesOf(connection: Connection) {
  const get = (id: string, { signal }: CallOptions = {}) => connection.call('files.get', { id }, { signal });

  async function* stream(file: FileReference, options: TransferOptions = {}): AsyncGenerator<Buffer> {
    const { download } = await connection.unlessClosed(import('../files/transfer.js'));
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
    async read(file: FileReference, options: TransferOptions = {}) {
      const { buffer } = await connection.unlessClosed(import('node:stream/consumers'));
      return again(() => buffer(stream(file, options)), options);
    },
    /** The file appears at the path only when it is whole and its hash is right. */
    async save(file: FileReference, path: string, options: TransferOptions & { overwrite?: boolean } = {}) {
      const { saveTo } = await connection.unlessClosed(import('../files/save.js'));
      return again(() => saveTo(path, stream(file, options), options.overwrite), options);
    },
    /** For `connection.call`, whose sends take the ids of uploads. `send` does this by itself. */
    async upload(source: FileSource, options: UploadOptions = {}) {
      const { openSource } = await connection.unlessClosed(import('../files/sources.js'));
      const { upload } = await connection.unlessClosed(import('../files/transfer.js'));
      return upload(connection, await connection.unlessClosed(openSource(source)), options);
    },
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
