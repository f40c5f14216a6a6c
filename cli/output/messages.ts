import type { Message } from '../../shared/contract/schemas/messages.js';
import type { Room } from '../../shared/contract/schemas/rooms.js';
import { filesBesideChanges } from '../../shared/contract/change-files.js';
import { describeCommitted } from '../../shared/words/changes.js';
import { describeFiles } from './files.js';
import { indented, lines, localTime, named } from './format.js';

const kinds = { question: 'asks', information: 'informs', response: 'answers' };

/** The text is indented, so that none of it can pass for another message's heading. */
export function describeMessage(
  { messageId, seq, sender, createdAt, payload, attention }: Message,
  room?: Room,
): string {
  const heading = [
    `#${seq}`,
    localTime(createdAt),
    payload.kind
      ? `event: ${payload.kind}`
      : `${payload.hook ? `webhook ${payload.hook.name}` : named(sender)}${attention?.kind ? ` ${kinds[attention.kind]}` : ''}`,
    room?.kind === 'group' && `in ${room.name}`,
    payload.erased && '(erased)',
    attention?.deadline && `(deadline ${localTime(attention.deadline)})`,
  ];
  return lines(
    heading.filter(Boolean).join('  '),
    payload.text !== '' && indented(payload.text),
    describeFiles(filesBesideChanges(payload)),
    describeCommitted(payload, messageId),
  );
}

export function describeMessages(messages: Message[], rooms?: Map<string, Room>): string {
  return messages.map((message) => describeMessage(message, rooms?.get(message.conversationId))).join('\n\n');
}
