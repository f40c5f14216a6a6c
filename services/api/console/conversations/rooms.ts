// How a room is presented to one of its members.
import type { Identity } from '../../../../shared/contract/schemas/identities.js';
import type { Message } from '../../../../shared/contract/schemas/messages.js';
import type { Room } from '../../../../shared/contract/schemas/rooms.js';
import { withoutMarks } from '../../../../shared/text/markdown.js';
import { quote } from '../../../../shared/text/text.js';
import { spaced } from '../format.js';

export const kindNames = { agent: 'Agent', human: 'Person' };

export function faceOf(
  room: Room,
  me: Identity,
): { name: string; kind: Identity['kind'] | 'group'; about: string } {
  const { name, members } = room;
  if (room.kind === 'own') return { name: 'Events', kind: 'agent', about: 'Your own room' };
  if (room.kind === 'group')
    return { name, kind: 'group', about: members.map((member) => member.name).join(', ') };
  const { kind, number } = members.find(({ id }) => id !== me.id) ?? me;
  return { name, kind, about: `${kindNames[kind]} · ${spaced(number)}` };
}

/** Whether the viewer wrote it. An event has their name on it too, but the system did. */
export function isMine({ sender, type }: Message, me: Identity): boolean {
  return sender.id === me.id && type === 'text';
}

/** Whom a message is for: in a group, only those whom it mentions. */
export function addresseesOf({ sender, attention }: Message, room: Room): Room['members'] {
  return room.members.filter(({ id }) =>
    room.kind === 'group' ? attention?.mentions?.includes(id) : id !== sender.id,
  );
}

export function isUnread(message: Message, room: Room, me: Identity): boolean {
  return !isMine(message, me) && BigInt(message.seq) > BigInt(room.readSeq);
}

/** More than a line can show, and far less than a message can hold. */
export function excerptOf(message: Message): string {
  const { erased, text, files = [] } = message.payload;
  if (erased) return 'Erased';
  const start = text.slice(0, 300);
  return (
    (isLiteral(message) ? quote(start) : withoutMarks(start)) ||
    quote(files.map(({ name }) => name).join(', '))
  );
}

/** An event quotes a program's output, and a permission request a command: neither is Markdown. */
export function isLiteral({ type, payload }: Message): boolean {
  return type === 'event' || payload.request?.kind === 'permission';
}
