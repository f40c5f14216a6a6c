import { constants } from 'node:os';
import { type Command, InvalidArgumentError } from 'commander';
import type { ExitStatus } from '../../sdk/exec/results.js';
import { exitCodes } from '../../shared/contract/errors.js';
import { run } from '../framework/context.js';
import { command } from '../framework/help.js';
import { quoted } from '../output/format.js';
import { describeStatus, printCaptured } from '../output/sessions.js';
import { duration } from '../input/values.js';

interface ExecFlags {
  background?: boolean;
  yield?: number;
  timeout?: number;
  pty?: boolean;
  workdir?: string;
  env?: Record<string, string>;
  elevated?: boolean;
}

export function addExecCommand(program: Command): void {
  command(
    program,
    'exec <command...>',
    'Run a command; a slow one goes on in the background, and its exit arrives in your inbox',
    'tm exec --background -- npm run build',
    "tm exec --timeout 10m -- 'make test | tail -20'",
  )
    .usage('[options] -- <command...>')
    .option('--background', 'go to the background at once')
    .option('--yield <duration>', 'go to the background after this long, and exit 3', duration)
    .option('--timeout <duration>', 'kill it after this long; a plain number is seconds', seconds)
    .option('--pty', 'give it a terminal')
    .option('--workdir <folder>', 'where it runs')
    .option('--env <NAME=VALUE>', 'one more variable; may be repeated', variable)
    .option('--elevated', 'run outside the sandbox, if the local config allows it')
    .action(
      run(async ({ tools, output, tm }, words: string[], { yield: yieldMs, ...flags }: ExecFlags) => {
        const line = words.length === 1 ? (words[0] as string) : words.map(quoted).join(' ');
        const result = await tools.exec({ ...flags, command: line, yieldMs });
        if (result.status === 'running') {
          await output.result(result, () => result.sessionId);
          output.hint(`It goes on in the background. For its output: ${tm} process poll ${result.sessionId}`);
          // A script must not take a command that is still running for one that has succeeded.
          if (!flags.background) process.exitCode = exitCodes.stillWaiting;
          return;
        }
        await printCaptured(output, result);
        if (result.reason ?? result.signal) output.hint(`The command ${describeStatus(result)}.`);
        process.exitCode = exitCodeOf(result);
      }),
    );
}

/** As a shell gives it. A command that exits 0 when it is told to stop has still failed. */
function exitCodeOf({ status, exitCode, signal }: ExitStatus): number {
  if (signal) return 128 + constants.signals[signal as NodeJS.Signals];
  return status === 'completed' ? exitCodes.done : exitCode || exitCodes.failed;
}

function seconds(text: string): number {
  return /^\d+(\.\d+)?$/.test(text) ? Number(text) : duration(text) / 1000;
}

function variable(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, name, value] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (name === undefined || value === undefined) throw new InvalidArgumentError('Give it as NAME=VALUE.');
  return { ...earlier, [name]: value };
}
