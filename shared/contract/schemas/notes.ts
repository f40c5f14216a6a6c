import { z } from 'zod';
import { limits } from '../limits.js';
import { list, strict } from '../validate.js';
import { done, id, key, pageSize, roomReference, runtimeReference, text } from './primitives.js';

const version = z
  .int()
  .min(0)
  .max(2 ** 31 - 2)
  .describe('0 to create, the current one to update');

const noteFields = {
  key,
  text: text(limits.noteBytes),
  version,
  sourceMessageIds: list(id, limits.noteSources).prefault([]).describe('Messages of the same room'),
};

export const noteWrite = strict(noteFields);
export type NoteWrite = z.output<typeof noteWrite>;

export const note = z.object({
  key: z.string(),
  text: z.string(),
  version: z.int(),
  sourceMessageIds: z.array(id),
});
export type Note = z.output<typeof note>;

const place = { runtime: runtimeReference, room: roomReference };

export const noteEndpoints = {
  'notes.list': {
    summary: "A runtime's notes for one room, by key",
    input: strict({
      ...place,
      after: key.optional(),
      limit: pageSize(limits.notePageItems, limits.notePageItems),
    }),
    output: z.array(note),
  },
  'notes.write': {
    summary: 'Create or update a note',
    input: strict({ ...place, ...noteFields }),
    output: note,
  },
  'notes.delete': { summary: 'Delete a note', input: strict({ ...place, key, version }), output: done },
};
