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
