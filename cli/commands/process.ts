import type { Command } from 'commander';
import type { ProcessInput } from '../../sdk/exec/calls.js';
import { execLimits } from '../../sdk/config/exec-limits.js';
import { type Context, run } from '../framework/context.js';
import { command } from '../framework/help.js';
import { counted } from '../output/format.js';
import { describeSessions, describeStatus, printCaptured } from '../output/sessions.js';
import { textFrom } from '../input/text-input.js';
import { duration, several, wholeNumber } from '../input/values.js';

const endings = {
  kill: ['End a running command', 'It'],
  clear: ['Forget a finished session', 'Forgotten. It'],
  remove: ['End a command and forget its session', 'Forgotten. It'],
} as const;

export function addProcessCommands(program: Command): void {
  const group = command(
    program,
    'process',
    'Look at and drive the commands that are in the background',
    'tm process list',
    'tm process poll SESSION_ID --wait 30s',
  );
  addReading(group);
  addWriting(group);

  for (const action of ['kill', 'clear', 'remove'] as const) {
    const [summary, opening] = endings[action];
    command(group, `${action} <session>`, summary, `tm process ${action} SESSION_ID`).action(
      run(async ({ tools, output }, sessionId: string) => {
        const exit = await tools.process({ action, sessionId });
        await output.result(exit, () => `${opening} ${describeStatus(exit)}.`);
      }),
    );
  }

  command(group, 'shutdown', "End this profile's host and all its commands", 'tm process shutdown').action(
    run(async ({ tools, output }) => {
      const result = await tools.shutdown();
      await output.result(result, () =>
        result.stopped
          ? `Stopped, with ${counted(result.endedSessions, 'running command')}.`
          : 'No host is running.',
      );
    }),
  );
}

function addReading(group: Command): void {
  command(group, 'list', 'List running and finished sessions', 'tm process list').action(
    run(async ({ tools, output, tm }) => {
      const result = await tools.process({ action: 'list' });
      await output.result(result, () => describeSessions(result.sessions, tm));
    }),
  );

  command(
    group,
    'poll <session>',
    'Print what is new since the last poll',
    'tm process poll SESSION_ID --wait 30s',
  )
    .option('--wait <duration>', 'wait this long for output or the exit', duration)
    .action(
      run(async ({ tools, output }, sessionId: string, { wait }: { wait?: number }) => {
        const result = await tools.process({ action: 'poll', sessionId, waitMs: wait });
        await printCaptured(output, result);
        output.hint(`The command ${describeStatus(result)}.`);
      }),
    );

  command(
    group,
    'log <session>',
    'Print the output that is kept',
    'tm process log SESSION_ID --offset 0 --limit 50',
  )
    .option('--offset <line>', 'the first line, from 0; default: the end is shown', wholeNumber)
    .option('--limit <lines>', 'how many lines', wholeNumber)
    .action(
      run(async ({ tools, output }, sessionId: string, flags: { offset?: number; limit?: number }) => {
        const page = await tools.process({ action: 'log', sessionId, ...flags });
        await printCaptured(output, page);
        if (page.hint) output.hint(page.hint);
      }),
    );
}

function addWriting(group: Command): void {
  command(
    group,
    'write <session>',
    "Write to a command's stdin; no newline is added",
    'echo yes | tm process write SESSION_ID --stdin --eof',
  )
    .option('--data <text>', 'what to write')
    .option('--stdin', 'write what is piped in')
    .option('--eof', 'then end its input')
    .action(
      run(async (context, sessionId: string, flags: { data?: string; stdin?: boolean; eof?: boolean }) => {
        const data = flags.stdin ? await textFrom(flags.data, flags, execLimits.inputBytes) : flags.data;
        await type(context, { action: 'write', sessionId, data, eof: flags.eof });
      }),
    );

  command(group, 'paste <session>', 'Paste a block of text', "tm process paste SESSION_ID --text '6 * 7'")
    .option('--text <text>', 'what to paste')
    .option('--stdin', 'paste what is piped in')
    .option('--no-bracketed', 'on a terminal, send it without the marks of a bracketed paste')
    .action(
      run(
        async (context, sessionId: string, flags: { text?: string; stdin?: boolean; bracketed: boolean }) => {
          const text = await textFrom(flags.text, flags, execLimits.inputBytes);
          await type(context, { action: 'paste', sessionId, text, bracketed: flags.bracketed });
        },
      ),
    );

  command(
    group,
    'send-keys <session> [keys...]',
    "Press keys on a command's terminal, by tmux's names",
    'tm process send-keys SESSION_ID Up Enter',
    "tm process send-keys SESSION_ID --literal 'quit()' Enter",
  )
    .option('--literal <text>', 'text to type first')
    .option('--hex <bytes>', 'bytes to send next, such as "1b 5b 41"')
    .option('--keys <names>', 'the keys, as a list with commas', several)
    .action(
      run(
        (
          context,
          sessionId: string,
          named: string[],
          flags: Pick<ProcessInput, 'literal' | 'hex' | 'keys'>,
        ) => {
          const keys = [...(flags.keys ?? []), ...named];
          return type(context, {
            action: 'send-keys',
            sessionId,
            ...flags,
            keys: keys.length > 0 ? keys : undefined,
          });
        },
      ),
    );

  command(
    group,
    'submit <session>',
    "Press Enter on a command's terminal",
    'tm process submit SESSION_ID',
  ).action(run((context, sessionId: string) => type(context, { action: 'submit', sessionId })));
}

async function type(
  { tools, output }: Context,
  input: ProcessInput & { action: 'write' | 'paste' | 'send-keys' | 'submit' },
): Promise<void> {
  const written = await tools.process<typeof input.action>(input);
  await output.result(written, () => `Sent ${counted(written.bytes, 'byte')}.`);
}
