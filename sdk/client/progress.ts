import { onAbort } from '../../shared/async/abort.js';
import { TmError } from '../../shared/contract/errors.js';
import { limits } from '../../shared/contract/limits.js';
import type { ProgressBatch, ProgressPage, StoredEvent } from '../../shared/contract/schemas/progress.js';
import type { CallOptions, Connection } from '../connection/connection.js';

/** An event, with the attempt that it came from. Pass its `cursor` as `after` to go on behind it. */
export type ProgressEntry = StoredEvent & Omit<ProgressBatch, 'events' | 'position'> & { cursor: string };

export interface ProgressOptions extends CallOptions {
  after?: string;
  /** Default: true. With false it ends behind what is stored now. */
  follow?: boolean;
}

/** Yields each event once, in order. While it follows, it outlasts every passing fault. */
export async function* readProgress(
  connection: Connection,
  of: { messageId: string } | { agent: string },
  { after: cursor, follow = true, signal }: ProgressOptions,
): AsyncGenerator<ProgressEntry> {
  const [, seenPosition, seenIndex] = /^([1-9]\d*)\.(\d+)$/.exec(cursor ?? '') ?? [];
  if (cursor !== undefined && seenPosition === undefined)
    throw new TmError('invalid_request', 'after: must be the "cursor" of an earlier event');
  const stop = new AbortController();
  const stopListening = onAbort([signal, connection.closing], () => stop.abort());
  let after = seenPosition && String(BigInt(seenPosition) - 1n);
  let page: ProgressPage | undefined;
  try {
    do {
      const paging = { after, waitMs: follow && page ? limits.longPollMs : 0 };
      const options = { signal: stop.signal, retries: follow && page ? Infinity : undefined };
      page = await ('agent' in of
        ? connection.call('progress.ofAgent', { ...of, ...paging }, options)
        : connection.call('progress.ofMessage', { ...of, ...paging }, options));
      after = page.next;
      for (const { position, events, ...about } of page.batches)
        for (const [index, event] of events.entries())
          if (position !== seenPosition || index > Number(seenIndex))
            yield { ...event, ...about, cursor: `${position}.${index}` };
    } while (page.more || (follow && !page.ended));
  } catch (error) {
    if (!stop.signal.aborted) throw error;
  } finally {
    stopListening();
  }
}
