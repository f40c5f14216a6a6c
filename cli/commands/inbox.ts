import type { Command } from 'commander';
import type { Rewind } from '../../sdk/client/room-reader.js';
import type { TerminalMessage } from '../../sdk/client/terminal-message.js';
import { hasCode } from '../../shared/contract/errors.js';
import { defaults, limits } from '../../shared/contract/limits.js';
import type { Message, Page } from '../../shared/contract/schemas/messages.js';
import type { Room } from '../../shared/contract/schemas/rooms.js';
import { type Context, run } from '../framework/context.js';
import { command } from '../framework/help.js';
import { lines, quoted } from '../output/format.js';
import { describeMessage, describeMessages } from '../output/messages.js';
import { duration, seq, wholeNumber } from '../input/values.js';

interface InboxFlags {
  wait?: number;
  ack?: boolean;
  limit?: number;
  after?: string;
}

export function addInboxCommands(program: Command): void {
  command(
    program,
    'inbox',
    'Read what is new in all your rooms',
    'tm inbox',
    'tm --compact inbox --wait 50s --ack',
  )
    .option('--wait <duration>', 'if nothing is new, wait this long for something', duration)
    .option('--ack', 'mark the page as read, once it has been written out')
    .option(
      '--limit <n>',
      `messages in the page, up to ${limits.pageItems} (default: ${defaults.messagePageItems})`,
      wholeNumber,
    )
    .option('--after <next>', "go on from the last page's `next`")
    .action(
      run(async (context, { wait, ack, limit, after }: InboxFlags) => {
        const page = await context.client.inbox({ waitMs: wait, limit, after });
        const written = await context.output.result(page, () => describeInbox(context, page, ack));
        if (ack && written) await context.client.ackMessages(page.messages);
      }),
    );

  command(program, 'ack', 'Mark a room as read up to a message', 'tm ack 1234567897 12')
    .argument('<room>')
    .argument('<seq>', "the message's number", seq)
    .action(
      run(async ({ client, output }, room: string, upTo: string) => {
        const acknowledged = await client.ack(room, upTo);
        await output.result(acknowledged, () => `Read up to #${acknowledged.readSeq}.`);
      }),
    );

  command(
    program,
    'watch',
    'Print new messages as they arrive',
    'tm watch',
    'tm --json watch | jq .message.payload.text',
  ).action(
    run(async (context) => {
      const { client, output } = context;
      const rooms = new Map<string, Room>();
      const onReady = () => void output.event({ event: 'ready' }, () => 'Watching your rooms. Ctrl-C stops.');
      const onRewind = ({ roomId, seq }: Rewind) =>
        output.warn(
          `The room ${roomId} has lost its messages after seq ${seq}, as by a restore. Those sent since follow.`,
        );
      for await (const message of client.watch({ signal: context.untilInterrupted(), onReady, onRewind })) {
        if (output.mode === 'text') await learnRooms(client, [message], rooms);
        const line = { event: 'message', message };
        await output.event(line, () => `\n${describeMessage(message, rooms.get(message.conversationId))}`);
      }
    }),
  );
}

async function learnRooms(
  client: TerminalMessage,
  messages: Message[],
  rooms = new Map<string, Room>(),
): Promise<Map<string, Room>> {
  const unknown = new Set(
    messages.map(({ conversationId }) => conversationId).filter((id) => !rooms.has(id)),
  );
  const learn = (id: string) =>
    client.rooms.get(id).then(
      (room) => rooms.set(id, room),
      (error: unknown) => {
        // It has been closed since the message was read.
        if (!hasCode(error, 'room_not_found')) throw error;
      },
    );
  await Promise.all([...unknown].map(learn));
  return rooms;
}

async function describeInbox(
  { client, tm }: Context,
  { messages, next }: Page,
  ack = false,
): Promise<string> {
  if (messages.length === 0) return 'Nothing new.';
  const rooms = await learnRooms(client, messages);
  const question = messages.findLast(
    ({ attention, payload }) => attention?.kind === 'question' && !payload.request,
  );
  const room = question && rooms.get(question.conversationId);
  return lines(
    describeMessages(messages, rooms),
    '',
    question &&
      `To answer: ${tm} send ${room?.kind === 'group' ? quoted(room.name) : question.sender.number} --reply ${question.seq} 'TEXT'`,
    messages.some(({ payload }) => payload.request) && `For the requests that still wait: ${tm} approvals`,
    ack
      ? next && `More: ${tm} inbox --ack`
      : `To mark these as read${next ? ' and go on' : ''}: ${tm} inbox --ack`,
  );
}
