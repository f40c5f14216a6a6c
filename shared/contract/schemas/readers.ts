import { z } from 'zod';
import { limits } from '../limits.js';
import { newsKinds } from '../news-kinds.js';
import { list, strict } from '../validate.js';
import { message } from './messages.js';
import { count, decimal, done, id, line, name, pageSize, time, waitMs } from './primitives.js';

const reader = z.object({
  name: z.string(),
  createdAt: time,
  fault: z.object({ text: z.string(), since: time }).optional().describe('What it has last reported'),
});
export type Reader = z.output<typeof reader>;

const entry = z.object({
  kind: z.enum([...newsKinds, 'message']).describe('`message` is whatever is none of the others'),
  message,
  question: z
    .object({
      messageId: id,
      conversationId: id,
      tookMs: count.describe('From the question to this message'),
      open: z.boolean(),
      askedOf: z.string().optional().describe('The name of its first addressee'),
      hook: z.string().optional().describe('The name of the webhook that asked it'),
    })
    .optional()
    .describe("The reader's question that this message ends, or for a request the message itself"),
  projectId: id.optional().describe('On a receipt, and on a plan that needs approval'),
});
export type FeedEntry = z.output<typeof entry>;

export const readerEndpoints = {
  'readers.open': {
    summary: "Find the caller's reader of that name, or make one that starts from now",
    input: strict({ name }),
    output: reader,
  },
  'readers.list': { summary: "The caller's readers", input: strict({}), output: z.array(reader) },
  'readers.read': {
    summary: "Messages from others, and events, after the reader's position, oldest first",
    input: strict({ name, limit: pageSize(limits.pageItems), waitMs }),
    output: z.array(entry),
  },
  'readers.advance': {
    summary: "Move the reader's position on to these messages; it never moves back",
    input: strict({ name, through: list(strict({ conversationId: id, seq: decimal }), limits.pageItems) }),
    output: done,
  },
  'readers.report': {
    summary: 'Say what keeps the reader from passing messages on, or with no `fault` that nothing does',
    input: strict({ name, fault: line(limits.readerFaultChars).optional() }),
    output: done,
  },
  'readers.remove': { summary: 'Forget a reader and its position', input: strict({ name }), output: done },
};
