import type { CompactMessage, Message } from './schemas/messages.js';

export function toCompact(message: Message): CompactMessage {
  return {
    id: message.messageId,
    room: message.conversationId,
    seq: message.seq,
    from: message.sender.number,
    type: message.type,
    body: message.payload,
    ...(message.attention && { attention: message.attention }),
    ...(message.replyTo && { replyTo: message.replyTo }),
  };
}

const isMessage = (value: object): value is Message =>
  'messageId' in value && 'payload' in value && 'sender' in value;

const isEmpty = (value: unknown) =>
  value == null || value === '' || (typeof value === 'object' && Object.keys(value).length === 0);

/** Any result in the fewest tokens: messages in their compact form, and no empty field. */
export function compacted(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(compacted);
  if (typeof value !== 'object' || value === null) return value;
  const fields = Object.entries(isMessage(value) ? toCompact(value) : value).map(
    ([key, field]) => [key, compacted(field)] as const,
  );
  // An empty page still says that it is one.
  return Object.fromEntries(fields.filter(([key, field]) => key === 'messages' || !isEmpty(field)));
}
