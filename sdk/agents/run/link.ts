// Starts a coding agent's program, and gives its driver a hold on it.
import { createInterface } from 'node:readline';
import { messageOf } from '../../../shared/contract/errors.js';
import type { Program } from '../../children/child.js';
import type { Fault } from '../../children/run-program.js';
import { handlerLimits } from '../../worker/handler-limits.js';
import { createOutputTail } from '../../worker/output-tail.js';
import { startProgram } from '../../worker/start-program.js';
import type { Link } from '../stream/driver.js';
import { createJsonLines } from '../stream/json-lines.js';

/** From SIGTERM to SIGKILL. The whole stop must fit in the second that a worker gives a handler. */
const graceMs = 400;

export interface LinkOptions {
  emit: Link['emit'];
  onPrint?: (chunk: Buffer) => void;
  /** Whether the limit on stdout holds for each line, since a long run of a known program prints any amount. */
  limitsEachLine?: boolean;
}

export async function openLink(program: Program, { emit, onPrint, limitsEachLine }: LinkOptions) {
  const run = await startProgram({ ...program, marked: true }, { graceMs });
  const [stderrTail, stdoutTail] = [createOutputTail(), createOutputTail()];
  run.stderr.on('data', (chunk: Buffer) => (onPrint ?? stderrTail.add)(chunk));
  const atEnd: (() => void)[] = [];
  let askToStop: (() => void) | undefined;
  let linger: NodeJS.Timeout | undefined;
  let interruption: NodeJS.Timeout | undefined;

  function onOutput(listener: (chunk: Buffer) => void): void {
    let bytes = 0;
    run.stdout.on('data', (chunk: Buffer) => {
      bytes = limitsEachLine && chunk.includes('\n') ? 0 : bytes + chunk.length;
      if (bytes > handlerLimits.agentStdoutBytes) {
        const message = `The program wrote more than ${handlerLimits.agentStdoutBytes} bytes to stdout`;
        run.stop({ code: 'process_stdout_too_large', message });
        return void run.stdout.destroy();
      }
      stdoutTail.add(chunk);
      try {
        listener(chunk);
      } catch (error) {
        // Thrown from a stream's event, it would end the whole worker.
        stderrTail.add(Buffer.from(messageOf(error)));
        run.stop({ code: 'agent_invalid_output', message: "The program's output could not be followed" });
      }
    });
  }

  const link: Link = {
    emit,
    send: (message) => void run.stdin.write(`${JSON.stringify(message)}\n`),
    endInput: (text) => void run.stdin.end(text),
    onOutput,
    onMessage(listener) {
      const lines = createJsonLines(listener);
      onOutput(lines.write);
      atEnd.push(lines.end);
    },
    onLog: (listener) => void createInterface(run.stderr).on('line', listener),
    onInterrupt: (listener) => void (askToStop = listener),
    expectExit(withinMs) {
      clearTimeout(linger);
      if (withinMs < Infinity) linger = setTimeout(run.stop, withinMs).unref();
    },
    stop: run.stop,
    ended: run.ended.finally(() => {
      for (const flush of atEnd) flush();
      [linger, interruption].forEach(clearTimeout);
    }),
  };

  return {
    link,
    /** Asks the program to give up, so that it saves its session and reports its cost, and then ends it. */
    interrupt: (withinMs: number, fault?: Fault): void => {
      if (!askToStop) return run.stop(fault);
      if (interruption) clearTimeout(interruption);
      else askToStop();
      interruption = setTimeout(run.stop, withinMs, fault).unref();
    },
    /** For the operator's terminal: the end of stderr, and the program's own account or the end of its stdout. */
    detail: (said?: string) => stderrTail.detail(said ?? stdoutTail.detail()),
  };
}
