import { TmError } from '../../../shared/contract/errors.js';
import type { Message, Page } from '../../../shared/contract/schemas/messages.js';

const bytesOf = (value: unknown) => Buffer.byteLength(JSON.stringify(value));

/**
 * The longest page whose JSON fits in `maxBytes`. `found` holds one message more than `limit` if
 * there are more, and for a tail it runs from the latest back.
 */
export function packPage(
  found: Message[],
  { limit, tail, maxBytes }: { limit: number; tail: boolean; maxBytes?: number },
): Page {
  const nextAfter = (count: number) =>
    !tail && count < found.length ? (found[count - 1] as Message).seq : null;
  let count = Math.min(found.length, limit);
  if (maxBytes !== undefined) {
    let listBytes = -1;
    const misfit = found.slice(0, limit).findIndex((message, index) => {
      listBytes += bytesOf(message) + ','.length;
      return listBytes + bytesOf({ messages: [], next: nextAfter(index + 1) }) > maxBytes;
    });
    if (misfit === 0) throw tooLarge(found[0] as Message, maxBytes);
    if (misfit > 0) count = misfit;
  }
  const messages = found.slice(0, count);
  return { messages: tail ? messages.reverse() : messages, next: nextAfter(count) };
}

function tooLarge({ conversationId, messageId, seq }: Message, maxBytes: number): TmError {
  return new TmError(
    'context_item_too_large',
    `Message ${seq} does not fit in ${maxBytes} bytes. Read it with "tm message ${conversationId} ${messageId}", and go on with --after ${seq}.`,
  );
}
