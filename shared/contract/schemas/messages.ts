import { z } from 'zod';
import { defaults, limits } from '../limits.js';
import { ownerEventKinds } from '../news-kinds.js';
import { list, strict } from '../validate.js';
import { attachment, uploadIds } from './attachments.js';
import { changeSummary } from './changes.js';
import { sender } from './identities.js';
import {
  decimal,
  emptyText,
  id,
  identityReference,
  key,
  pageSize,
  roomReference,
  text,
  textOrNone,
  time,
  waitMs,
} from './primitives.js';

const attention = z.object({
  kind: z.enum(['question', 'information', 'response']).optional(),
  deadline: time.optional(),
  mentions: z.array(id).optional(),
});
export type Attention = z.output<typeof attention>;

/** An `event` also has its `kind` and that kind's own fields. */
const payload = z.looseObject({
  text: z.string(),
  erased: z.literal(true).optional().describe('Its text and files have been removed'),
  files: z.array(attachment).optional(),
  changes: changeSummary.optional().describe('What the agent has committed in its worktree'),
  wholeText: id.optional().describe('On an answer that was too long: the file of which `text` is the start'),
  kind: z.enum(['exit', 'schedule', 'outcome', ...ownerEventKinds]).optional(),
  origin: z
    .object({ conversationId: id, messageId: id })
    .optional()
    .describe('On an event that a job caused: the message that the job was answering'),
  hook: z
    .object({ name: z.string() })
    .optional()
    .describe("On a question that a webhook has asked in its owner's name"),
  request: z
    .object({
      kind: z.enum(['permission', 'question']),
      choices: z.array(z.string()),
      allowText: z.boolean(),
      about: id.describe('The message that the agent is working on'),
    })
    .optional()
    .describe('On what a running job asks of a person. `GET /v1/requests/{messageId}` has all of it.'),
});
export type Payload = z.output<typeof payload>;

const type = z.enum(['text', 'event']);

export const message = z.object({
  messageId: id,
  conversationId: id,
  seq: decimal,
  sender,
  type,
  payload,
  attention: attention.optional(),
  replyTo: id.optional(),
  createdAt: time,
});
export type Message = z.output<typeof message>;

export const compactMessage = z.object({
  id,
  room: id,
  seq: decimal,
  from: z.string().describe("The sender's number"),
  type,
  body: payload,
  attention: attention.optional(),
  replyTo: id.optional(),
});
export type CompactMessage = z.output<typeof compactMessage>;

const page = z.object({
  messages: z.array(message),
  next: z.string().nullable().describe('Pass it as `after` to go on; null on the last page'),
});
export type Page = z.output<typeof page>;

const questionOnly = ['deadline', 'deadlineInMs', 'notify'] as const;

export const sendFields = {
  room: roomReference,
  text: text(limits.textBytes),
  kind: z.enum(['question', 'information']).optional().describe('Left out for plain text'),
  deadline: time.optional(),
  deadlineInMs: z.int().min(0).max(1e12).optional().describe("A deadline counted from the server's clock"),
  notify: z.boolean().optional().describe("Post an event to the asker's own room if no answer comes"),
  replyTo: id.optional(),
  mentions: list(identityReference, limits.groupMembers).optional(),
  key: key.optional().describe('Makes the send idempotent for this sender'),
  chain: id.optional().describe('The `chain` of the job on whose behalf this is sent'),
  maxHops: z.int().min(1).max(limits.chainHops).optional(),
  maxCalls: z.int().min(1).max(limits.chainCalls).optional(),
};

export function checkSend(input: z.output<z.ZodObject<typeof sendFields>>, context: z.RefinementCtx): void {
  const misplaced = questionOnly.find((field) => input[field] !== undefined && input[field] !== false);
  if (misplaced && input.kind !== 'question') {
    context.addIssue({ code: 'custom', path: [misplaced], message: 'is only for a question (--ask)' });
  }
  if (input.deadline !== undefined && input.deadlineInMs !== undefined) {
    context.addIssue('give deadline or deadlineInMs, not both');
  }
}

const send = strict({
  ...sendFields,
  text: textOrNone(limits.textBytes).describe(`Up to ${limits.textBytes} UTF-8 bytes; empty only with files`),
  files: uploadIds.optional(),
})
  .superRefine(checkSend)
  .refine(({ text, files }) => text !== '' || files?.length, { ...emptyText, path: ['text'] });

const paging = {
  after: decimal.optional().describe('Only messages with a greater seq'),
  limit: pageSize(defaults.messagePageItems),
  tail: z.boolean().default(false).describe('The latest messages, in place of the first'),
  before: decimal.optional().describe('Only messages with a smaller seq'),
};

export const messageEndpoints = {
  'messages.send': { summary: 'Send a message', input: send, output: message },
  'messages.get': {
    summary: 'One message, of any size',
    input: strict({ room: roomReference, messageId: id }),
    output: message,
  },
  'messages.erase': {
    summary:
      "Remove a message's text and files for good, as its sender or as the owner of the agent that sent it",
    input: strict({ room: roomReference, messageId: id }),
    output: message,
  },
  'messages.thread': {
    summary: 'A page of the thread that a message belongs to',
    input: strict({
      room: roomReference,
      messageId: id,
      ...paging,
      maxBytes: z
        .int()
        .min(limits.threadMinBytes)
        .max(limits.threadMaxBytes)
        .default(defaults.threadBytes)
        .describe('Bytes of the whole JSON body'),
    }),
    output: page,
  },
  'messages.history': {
    summary: 'A page of a room',
    input: strict({ room: roomReference, ...paging }),
    output: page,
  },
  'inbox.read': {
    summary: 'Unacknowledged messages from others, and events, oldest first',
    input: strict({
      after: id.optional().describe("The last page's `next`"),
      limit: pageSize(defaults.messagePageItems),
      waitMs,
    }),
    output: page,
  },
  'inbox.ack': {
    summary: 'Mark a room as read up to a seq',
    input: strict({ room: roomReference, seq: decimal }),
    output: z.object({ conversationId: id, readSeq: decimal }),
  },
};
