import { toCompact } from '../../../shared/contract/compact.js';
import { TmError } from '../../../shared/contract/errors.js';
import { limits } from '../../../shared/contract/limits.js';
import { type Message, type Page, messageEndpoints } from '../../../shared/contract/schemas/messages.js';
import { id } from '../../../shared/contract/schemas/primitives.js';
import { list, strict } from '../../../shared/contract/validate.js';
import { z } from 'zod';
import { fitPage } from '../bounds.js';
import { serverTool, untrusted } from '../tool.js';
import { messageFields, waitMs } from './fields.js';
import { filesField, toSources } from './files.js';

const inboxPaging = messageEndpoints['inbox.read'].input.shape;
const paging = messageEndpoints['messages.history'].input.shape;

/** A model needs the name as well, to tell its user who wrote. */
const toNamed = (message: Message) => ({ ...toCompact(message), name: message.sender.name });

export const send = serverTool({
  name: 'send',
  title: 'Send a message',
  description: [
    'Send a message that needs no answer. To answer a question from your inbox, give its id as replyTo and its room as to.',
    'For an answer of your own, use ask.',
  ],
  effect: 'adds',
  input: strict({
    ...messageFields,
    files: filesField,
    info: z
      .boolean()
      .optional()
      .describe("Only for information: it starts no agent, and is no question's answer"),
  }),
  async run({ to, text, info, ...options }, context) {
    const { client, chain, signal } = context;
    const files = toSources(options.files, context);
    // The profile may be a person's, and a model must not approve in their name.
    const answered = options.replyTo && !info && (await client.getMessage(to, options.replyTo, { signal }));
    if (answered && answered.payload.request?.kind === 'permission')
      throw new TmError(
        'forbidden',
        'Only a person answers a permission request. Tell yours to run "tm approvals".',
      );
    const kind = info ? 'information' : undefined;
    const { id, room, seq } = toCompact(
      await client.send(to, text, { ...options, files, kind, chain, signal }),
    );
    return { id, room, seq };
  },
});

export const inbox = serverTool({
  name: 'inbox',
  title: 'Read the inbox',
  description: [
    'Your unread messages and events (command exits, reminders), oldest first. attention.kind "question" wants an answer.',
    'They stay unread until you pass them in ack, so do that on your next call, once you have dealt with them.',
  ],
  effect: 'adds',
  input: strict({
    ack: list(messageEndpoints['inbox.ack'].input, limits.pageItems)
      .optional()
      .describe('First mark each of these rooms as read, up to and including the seq'),
    after: inboxPaging.after,
    limit: inboxPaging.limit,
    waitMs: waitMs.default(0),
  }),
  async run({ ack = [], ...reading }, { client, signal }) {
    for (const { room, seq } of ack) await client.ack(room, seq, { signal });
    const page = await client.inbox({ ...reading, signal });
    const { items, next } = fitPage(page.messages.map(toNamed), (message) => message.id, page.next);
    return untrusted({ messages: items, next });
  },
});

export const thread = serverTool({
  name: 'thread',
  title: 'Read a thread or a room',
  description: [
    'Read the thread that a message belongs to or, with no messageId, the whole room, oldest first.',
    'If the result has next, pass it as after for more. With tail, the latest messages are read; go back with before.',
  ],
  effect: 'reads',
  input: strict({
    ...paging,
    room: messageFields.to,
    messageId: id.optional().describe('Any message of the thread'),
  }),
  async run({ room, messageId, ...reading }, { client, signal }) {
    const page: Page = messageId
      ? await client.getThread(room, messageId, { ...reading, maxBytes: limits.threadMaxBytes, signal })
      : await client.getHistory(room, { ...reading, signal });
    const messages = page.messages.map(toNamed);
    if (reading.tail)
      return untrusted({ messages: fitPage(messages.reverse(), ({ seq }) => seq).items.reverse() });
    const { items, next } = fitPage(messages, ({ seq }) => seq, page.next);
    return untrusted({ messages: items, next });
  },
});
