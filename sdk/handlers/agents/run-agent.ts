import type { Usage } from '../../../shared/contract/schemas/results.js';
import { describeExit, type Exit, type Program } from '../../children/child.js';
import { HandlerError } from '../../worker/handler.js';
import { handlerLimits } from '../limits.js';
import type { Fault, HandlerOptions } from '../local-handler.js';
import { createOutputTail } from '../output-tail.js';
import { runProgram } from '../run-program.js';

/** From SIGTERM to SIGKILL. The whole stop must fit in the second that a worker gives a handler. */
const graceMs = 400;
/** How long a program that has given its answer may take to save its session and exit. */
const lingerMs = 2000;

const stdoutLimit = {
  bytes: handlerLimits.agentStdoutBytes,
  code: 'process_stdout_too_large',
  message: `The program wrote more than ${handlerLimits.agentStdoutBytes} bytes to stdout`,
};

/** Starts a coding agent's program, keeping the tail of its stderr for the error of a failed attempt. */
export async function runAgent(program: Program, { onPrint }: HandlerOptions, signal?: AbortSignal) {
  const run = await runProgram(program, signal, graceMs);
  const [stderrTail, stdoutTail] = [createOutputTail(), createOutputTail()];
  run.stderr.on('data', (chunk: Buffer) => (onPrint ?? stderrTail.add)(chunk));
  let linger: NodeJS.Timeout | undefined;

  return {
    stdin: run.stdin,
    stop: run.stop,
    ended: run.ended.finally(() => clearTimeout(linger)),
    readStdout(onChunk: (chunk: Buffer) => void): void {
      run.read(run.stdout, stdoutLimit, (chunk) => {
        stdoutTail.add(chunk);
        onChunk(chunk);
      });
    },
    expectExit(): void {
      linger ??= setTimeout(run.stop, lingerMs).unref();
    },
    /** `said` is the program's own account of the fault; without one, the end of its stdout is shown. */
    failure({ code, message }: Fault, { usage, said }: { usage?: Usage; said?: string } = {}): HandlerError {
      return new HandlerError(code, message, {
        usage,
        detail: stderrTail.detail(said ?? stdoutTail.detail()),
      });
    },
  };
}

export type AgentRun = Awaited<ReturnType<typeof runAgent>>;

/** Why a program that ended by itself gave no answer. */
export function unansweredFault(exit: Exit, expected: string): Fault {
  if (exit.code !== 0) return { code: 'process_exit_code', message: `The program ${describeExit(exit)}` };
  return { code: 'agent_invalid_output', message: `The program exited without ${expected}` };
}
