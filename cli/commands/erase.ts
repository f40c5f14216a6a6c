import type { Command } from 'commander';
import { run } from '../framework/context.js';
import { command } from '../framework/help.js';
import { messageIdOf } from '../input/message-reference.js';

export function addEraseCommand(program: Command): void {
  command(
    program,
    'erase <room> <message>',
    "Remove the text and files of your message, or your agent's, for good",
    'tm erase coder 12',
    'tm erase ROOM_ID MESSAGE_ID',
  ).action(
    run(async ({ client, output, tm }, room: string, reference: string) => {
      const message = await client.erase(room, await messageIdOf(client, room, reference));
      await output.result(message, () => `Message #${message.seq} is erased.`);
      output.hint(
        `If it held a secret, change that too: it may have been read. "${tm} search" finds replies that quote it.`,
      );
    }),
  );
}
