import { z } from 'zod';
import { defaults, limits } from '../limits.js';
import { strict } from '../validate.js';
import { message } from './messages.js';
import { id, key, pageSize, roomReference, time } from './primitives.js';

const found = z.object({
  messages: z.array(message),
  next: id.nullable().describe('Pass it as `after` to go on; null on the last page'),
  indexing: z.literal(true).optional().describe('Some messages have yet to be indexed, and may be missing'),
});
export type Found = z.output<typeof found>;

export const searchEndpoints = {
  'messages.search': {
    summary: "Messages of the caller's rooms that have all the words, newest first",
    input: strict({
      words: z
        .string()
        .overwrite((value) => value.slice(0, limits.textBytes))
        .describe('Whole words, in any case. Quotes make a phrase.'),
      room: roomReference.optional(),
      from: key.optional().describe("The sender's name, number or UUID"),
      since: time.optional(),
      withinMs: z.int().min(0).optional().describe("As `since`, counted back from the server's clock"),
      after: id.optional().describe("The last page's `next`"),
      limit: pageSize(defaults.messagePageItems),
    }),
    output: found,
  },
};
