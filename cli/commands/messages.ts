import { type Command, Option } from 'commander';
import { defaults, limits } from '../../shared/contract/limits.js';
import type { Page } from '../../shared/contract/schemas/messages.js';
import { run } from '../framework/context.js';
import { command } from '../framework/help.js';
import { messageIdOf } from '../input/message-reference.js';
import { lines, quoted } from '../output/format.js';
import { describeMessage, describeMessages } from '../output/messages.js';
import { seq, wholeNumber } from '../input/values.js';

interface PageFlags {
  after?: string;
  limit?: number;
}

const withPageFlags = (paged: Command) =>
  paged
    .option('--after <seq>', 'start after this message', seq)
    .option(
      '--limit <n>',
      `messages in the page, up to ${limits.pageItems} (default: ${defaults.messagePageItems})`,
      wholeNumber,
    );

function describePage({ messages, next }: Page, again: string): string {
  return messages.length === 0
    ? 'No messages.'
    : lines(describeMessages(messages), next && `\nMore: ${again} --after ${next}`);
}

export function addMessageCommands(program: Command): void {
  withPageFlags(
    command(
      program,
      'history <room>',
      'Read a room',
      'tm history 1234567897 --tail',
      'tm history team --after 40 --limit 100',
    ),
  )
    .addOption(new Option('--tail', 'the latest messages').conflicts('after'))
    .action(
      run(async ({ client, output, tm }, room: string, flags: PageFlags & { tail?: boolean }) => {
        const page = await client.getHistory(room, flags);
        await output.result(page, () => describePage(page, `${tm} history ${quoted(room)}`));
      }),
    );

  withPageFlags(
    command(
      program,
      'thread <room> <message>',
      'Read the thread of a message, given by id or by number',
      'tm thread 1234567897 12',
      'tm --compact thread ROOM MESSAGE_ID --max-bytes 4096',
    ),
  )
    .option(
      '--max-bytes <n>',
      `bytes of the page, ${limits.threadMinBytes} to ${limits.threadMaxBytes} (default: ${defaults.threadBytes})`,
      wholeNumber,
    )
    .action(
      run(
        async (
          { client, output, tm },
          room: string,
          message: string,
          flags: PageFlags & { maxBytes?: number },
        ) => {
          const page = await client.getThread(room, await messageIdOf(client, room, message), flags);
          await output.result(page, () =>
            describePage(page, `${tm} thread ${quoted(room)} ${quoted(message)}`),
          );
        },
      ),
    );

  command(
    program,
    'message <room> <message>',
    'Read one message of any size, given by id or by number',
    'tm message 1234567897 12',
  ).action(
    run(async ({ client, output }, room: string, reference: string) => {
      const message = await client.getMessage(room, await messageIdOf(client, room, reference));
      await output.result(message, () => lines(describeMessage(message), `\nIts id: ${message.messageId}`));
    }),
  );
}
