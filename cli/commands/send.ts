import type { Command } from 'commander';
import { run } from '../framework/context.js';
import { command } from '../framework/help.js';
import { lines } from '../output/format.js';
import { describeMessage } from '../output/messages.js';
import {
  type SendFlags,
  compose,
  kindOf,
  scheduleComposed,
  sendComposed,
  withSendFlags,
} from '../input/send-options.js';
import { type Moment, moment } from '../input/values.js';

export function addSendCommand(program: Command): void {
  const send = command(
    program,
    'send <to> [text]',
    'Send a message to a contact or a group',
    "tm send 1234567897 'What changed today?' --ask --deadline 2h",
    'git log -3 | tm send team --stdin --info',
    "tm send 1234567897 'The review starts now.' --at 2030-01-31T09:00+03:00",
  ).option('--at <time>', 'send it later: 20m, or 2030-01-31T09:00:00Z', moment);

  withSendFlags(send).action(
    run(async (context, to: string, text: string | undefined, flags: SendFlags & { at?: Moment }) => {
      const composed = await compose(context, to, text, kindOf(flags), flags);
      if (flags.at) return scheduleComposed(context, composed, flags.at);
      const message = await sendComposed(context, composed);
      await context.output.result(message, () =>
        lines(
          describeMessage(message),
          flags.ask && `\nTo wait for the answer: ${context.tm} wait ${message.messageId}`,
        ),
      );
    }),
  );
}
