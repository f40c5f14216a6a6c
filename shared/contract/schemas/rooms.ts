import { z } from 'zod';
import { limits } from '../limits.js';
import { list, strict } from '../validate.js';
import { identity } from './identities.js';
import { decimal, done, id, identityReference, listPaging, name, roomReference, time } from './primitives.js';

const room = z.object({
  id,
  kind: z.enum(['direct', 'group', 'own']),
  name: z.string().describe("A group's name, or else the name of the other identity or the caller"),
  ownerId: id.nullable(),
  members: z.array(identity),
  lastSeq: decimal,
  lastAt: time.describe('When the last message was sent, or else when the room was made'),
  readSeq: decimal.describe('How far the caller has acknowledged'),
  erasures: z
    .int()
    .optional()
    .describe('Rises when a message is erased: read again what you hold of the room'),
});
export type Room = z.output<typeof room>;

const position = room.pick({ id: true, lastSeq: true, lastAt: true, readSeq: true });
export type RoomPosition = z.output<typeof position>;

const inRoom = strict({ room: roomReference });
const member = strict({ room: roomReference, identity: identityReference });

export const roomEndpoints = {
  'rooms.create': {
    summary: "Create a group of the caller's contacts",
    input: strict({ name, members: list(identityReference, limits.groupMembers - 1).default([]) }),
    output: room,
  },
  'rooms.list': {
    summary: 'The rooms that are open to the caller',
    input: strict(listPaging),
    output: z.array(room),
  },
  'rooms.changes': {
    summary: "The caller's rooms that may have got a message, or been opened, since an earlier call",
    input: strict({ since: time.optional().describe('The `next` of that call') }),
    output: z.object({
      rooms: z
        .array(position)
        .nullable()
        .describe('Null if they are more than a page, or unknown: list all rooms'),
      next: time,
    }),
  },
  'rooms.get': { summary: 'One room', input: inRoom, output: room },
  'rooms.add': { summary: "Add one of the owner's contacts to a group", input: member, output: room },
  'rooms.remove': { summary: 'Remove a member from a group', input: member, output: room },
  'rooms.leave': { summary: 'Leave a group', input: inRoom, output: done },
};
