import { type Command, Option } from 'commander';
import { run } from '../context.js';
import { command } from '../help.js';
import { lines } from '../output/format.js';
import { describeMessage } from '../output/messages.js';
import { type MessageFlags, compose, sendComposed, withMessageFlags } from '../send-options.js';

interface SendFlags extends MessageFlags {
  ask?: boolean;
  info?: boolean;
}

export function addSendCommand(program: Command): void {
  const send = command(
    program,
    'send <to> [text]',
    'Send a message to a contact or a group',
    "tm send 1234567897 'What changed today?' --ask --deadline 2h",
    'git log -3 | tm send team --stdin --info',
  )
    .addOption(new Option('--ask', 'it wants an answer').conflicts('info'))
    .option('--info', 'it must never start a handler');

  withMessageFlags(send).action(
    run(async (context, to: string, text: string | undefined, flags: SendFlags) => {
      const kind = flags.ask ? 'question' : flags.info ? 'information' : undefined;
      const message = await sendComposed(context, await compose(context, to, text, kind, flags));
      await context.output.result(message, () =>
        lines(
          describeMessage(message),
          flags.ask && `\nTo wait for the answer: ${context.tm} wait ${message.messageId}`,
        ),
      );
    }),
  );
}
