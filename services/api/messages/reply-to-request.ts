import { TmError } from '../../../shared/contract/errors.js';
import type { Message } from '../../../shared/contract/schemas/messages.js';
import { violates } from '../../../shared/db/database.js';
import type { Draft } from '../../../shared/messages/post.js';
import { type StoredMessage, toMessage } from '../../../shared/messages/stored.js';
import type { Caller } from '../authenticate.js';
import type { Call } from '../call.js';
import { answerRequest } from '../requests/answer.js';
import { readMessage } from './read.js';

export function isRequestTo({ id }: Caller, message?: StoredMessage): boolean {
  return (
    message?.lineage?.request !== undefined && (message.mentions?.includes(id) ?? message.sender.id !== id)
  );
}

/** A reply answers a request by the same rules as the request's own route. */
export async function replyToRequest(call: Call, reply: Draft): Promise<Message> {
  const given = { messageId: reply.replyTo ?? '', reply, fromJob: !reply.byHand };
  const id = await answerRequest(call, given).catch((error: unknown) => {
    if (!violates(error, 'messages_by_key')) throw error;
    throw new TmError('idempotency_conflict', 'That key was used before. Give this answer a key of its own.');
  });
  return toMessage(await readMessage(call.db, reply.roomId, id));
}
