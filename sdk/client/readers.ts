// A position in all of an identity's rooms, kept on the server under a name.
import { limits } from '../../shared/contract/limits.js';
import type { FeedEntry } from '../../shared/contract/schemas/readers.js';
import type { CallOptions, Connection } from '../connection/connection.js';

/** Shorter than the minute after which proxies end a silent request. */
const waitMs = limits.longPollMs;

export function readersOf(connection: Connection) {
  return {
    /** A new one starts from now. */
    open: (name: string, options?: CallOptions) => connection.call('readers.open', { name }, options),
    list: (options?: CallOptions) => connection.call('readers.list', {}, options),
    remove: (name: string, options?: CallOptions) => connection.call('readers.remove', { name }, options),

    /** Yields what lies after the position, and so the same again until `advance`. It outlasts a server that is away. */
    async *follow(name: string, { signal }: CallOptions = {}): AsyncGenerator<FeedEntry[]> {
      const { closing } = connection;
      try {
        while (!closing.aborted) {
          const entries = await connection.call(
            'readers.read',
            { name, waitMs },
            { signal, retries: Infinity },
          );
          if (entries.length > 0) yield entries;
        }
      } catch (error) {
        if (!signal?.aborted && !closing.aborted) throw error;
      }
    },

    /** Passes these entries, and all before them in their rooms. It waits for a server that is away. */
    async advance(name: string, entries: FeedEntry[], { signal }: CallOptions = {}): Promise<void> {
      const through = entries.map(({ message: { conversationId, seq } }) => ({ conversationId, seq }));
      await connection.call('readers.advance', { name, through }, { signal, retries: Infinity });
    },

    /** `tm ps` shows the fault until null is reported. */
    report(name: string, fault: string | null, options?: CallOptions) {
      const line = fault
        ?.replace(/[\s\p{Cc}\p{Cf}]+/gu, ' ')
        .slice(0, limits.readerFaultChars)
        .toWellFormed();
      return connection.call('readers.report', { name, fault: line }, options);
    },
  };
}
