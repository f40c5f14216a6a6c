import { type Command, Option } from 'commander';
import { isOpen } from '../../sdk/client/wait.js';
import { filesBesideChanges } from '../../shared/contract/change-files.js';
import { describeChanges } from '../../shared/words/changes.js';
import { TmError, exitCodes, hasCode } from '../../shared/contract/errors.js';
import { isUuid, parseRoomReference } from '../../shared/contract/references.js';
import { type Context, run } from '../framework/context.js';
import { command } from '../framework/help.js';
import { lastThreadIn, myLatestQuestions } from '../input/last-thread.js';
import { hasPipedInput } from '../input/unread-input.js';
import { messageIdOf } from '../input/message-reference.js';
import { describeFiles } from '../output/files.js';
import { describeAddressees, describeState, describeStatus } from '../output/questions.js';
import { type MessageFlags, compose, sendComposed, withMessageFlags } from '../input/send-options.js';
import { duration } from '../input/values.js';

const timeoutFlag = [
  '--timeout <duration>',
  'how long to wait (default: 5m); the question outlasts it',
  duration,
] as const;

const followFlag = ['--follow', 'show the progress on stderr, even if that is no terminal'] as const;

interface WaitFlags {
  timeout?: number;
  follow?: boolean;
}

export function addQuestionCommands(program: Command): void {
  const ask = command(
    program,
    'ask <to> [text]',
    'Ask, wait, and print the answer',
    "tm ask 1234567897 'Is the build green?'",
    "tm ask coder 'Why does this fail?' --attach build.log",
    "git diff | tm ask reviewer 'Review this' --stdin",
    "tm ask coder -c 'And now the tests?'",
    "answer=$(tm ask Bot 'Summarise today' --timeout 30m)",
  );
  ask.addOption(new Option('-c, --continue', 'ask in your last thread there').conflicts('reply'));
  withMessageFlags(ask.option(...timeoutFlag).option(...followFlag)).action(
    run(
      async (
        context,
        to: string,
        text: string | undefined,
        flags: MessageFlags & WaitFlags & { continue?: boolean },
      ) => {
        const composed = await compose(context, to, text, 'question', flags);
        if (flags.continue) composed.options.replyTo = await lastThreadIn(context, composed.to);
        if (!flags.stdin && hasPipedInput())
          context.output.warn('What was piped in is not sent. To send it, add --stdin.');
        await awaitOutcome(context, (await sendComposed(context, composed)).messageId, flags, {
          isNew: true,
        });
      },
    ),
  );

  aboutQuestion(program, 'wait', 'Wait again for the answer to a question')
    .option(...timeoutFlag)
    .option(...followFlag)
    .action(
      run(async (context, question: string, seq: string | undefined, flags: WaitFlags) =>
        awaitOutcome(context, await questionIdOf(context, question, seq), flags),
      ),
    );

  for (const [name, summary] of [
    ['status', "Show a question's state, and why it waits"],
    ['cancel', 'Cancel your question, and stop its handler'],
  ] as const) {
    aboutQuestion(program, name, summary).action(
      run(async (context, question: string, seq: string | undefined) => {
        const status = await context.client[name](await questionIdOf(context, question, seq));
        await context.output.result(status, () => describeStatus(status));
      }),
    );
  }
}

function aboutQuestion(program: Command, name: string, summary: string): Command {
  return command(program, name, summary, `tm ${name} coder`, `tm ${name} MESSAGE_ID`, `tm ${name} Bot 12`)
    .argument('<question>', "the question's id, or its room")
    .argument('[seq]', 'after a room, its number there (default: your latest question)');
}

async function questionIdOf({ client }: Context, question: string, seq?: string): Promise<string> {
  if (seq !== undefined) return messageIdOf(client, question, seq);
  if (isUuid(question)) return question;
  const asked = await myLatestQuestions(client, parseRoomReference(question)).catch((error: unknown) => {
    if (!hasCode(error, 'room_not_found')) throw error;
  });
  const latest = asked?.at(-1);
  if (latest) return latest.messageId;
  throw new TmError(
    'usage',
    'Give an agent that you have asked lately, a question\'s id, or its room and its number as "tm history" shows it.',
  );
}

async function awaitOutcome(
  context: Context,
  messageId: string,
  { timeout: timeoutMs, follow }: WaitFlags,
  { isNew = false } = {},
): Promise<void> {
  const { client, output, tm } = context;
  const goOn = `To go on waiting: ${tm} wait ${messageId}`;
  function leave(): void {
    output.hint(`The question stays stored. ${goOn}\nTo cancel it: ${tm} cancel ${messageId}`);
    process.kill(process.pid, 'SIGINT');
  }
  const watching =
    follow || (output.mode === 'text' && process.stderr.isTTY)
      ? await import('../chat/watch-question.js')
      : undefined;
  if (!watching) process.once('SIGINT', leave);
  const status = await (watching?.watchQuestion(context, messageId, { timeoutMs, onInterrupt: leave }) ??
    client.wait(messageId, { timeoutMs }));
  process.off('SIGINT', leave);

  await output.result(status, () => status.reply ?? '');
  const files = describeFiles(
    filesBesideChanges(status).filter(({ id }) => id !== status.wholeText),
    tm,
  );
  if (files) output.hint(files);
  // A receipt says this itself.
  if (status.changes && !status.reply?.includes(status.changes.branch))
    output.hint(describeChanges(status.changes, isNew && process.stderr.isTTY ? undefined : messageId, tm));
  const others = describeAddressees(status);
  if (others)
    output.hint(`${others}. To read all answers: ${tm} thread ${status.conversationId} ${messageId}`);
  if (status.state === 'answered') return;
  output.hint(
    isOpen(status)
      ? `No answer yet; it is ${describeState(status)}. ${goOn}`
      : `No answer; question ${messageId} ended ${describeState(status)}.`,
  );
  if (status.reason === 'person') output.hint(`To see whether it waits for you: ${tm} approvals`);
  process.exitCode = isOpen(status) ? exitCodes.stillWaiting : exitCodes.failed;
}
