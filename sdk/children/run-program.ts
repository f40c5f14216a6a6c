import type { Readable } from 'node:stream';
import { onAbort } from '../../shared/async/abort.js';
import { type Child, type Exit, type Program, startChild } from './child.js';

/** Why a run failed. The message holds none of the program's output. */
export interface Fault {
  code: string;
  message: string;
}

export const stoppedFault: Fault = { code: 'stopped', message: 'The handler was stopped before it answered' };

export interface RunBounds {
  signal?: AbortSignal;
  /** The fault is then `timeout`. */
  timeoutMs?: number;
  /** From SIGTERM to SIGKILL. With none, a stop is SIGKILL at once. */
  graceMs?: number;
}

export interface ProgramRun extends Pick<Child, 'stdin' | 'stdout' | 'stderr' | 'sideChannel'> {
  /** Ends the program. The first reason given is the one reported. */
  stop: (fault?: Fault) => void;
  /** Hands on a stream's bytes until they pass the limit, and then stops the program. */
  read: (stream: Readable, limit: Fault & { bytes: number }, onChunk: (chunk: Buffer) => void) => void;
  ended: Promise<{ exit: Exit; fault?: Fault }>;
}

/** Starts a program, and ends it at the first of its bounds. Rejects with the system's error if it cannot start. */
export async function runProgram(
  program: Program,
  { signal, timeoutMs, graceMs }: RunBounds,
): Promise<ProgramRun> {
  const child = await startChild(program);
  let fault: Fault | undefined;

  function stop(reason?: Fault): void {
    fault ??= reason;
    child.end(graceMs);
  }

  const stopListening = onAbort([signal], () => stop(stoppedFault));
  const tooLong = { code: 'timeout', message: `The program ran for longer than ${timeoutMs} ms` };
  const timer = timeoutMs === undefined ? undefined : setTimeout(stop, timeoutMs, tooLong);
  return {
    stdin: child.stdin,
    stdout: child.stdout,
    stderr: child.stderr,
    sideChannel: child.sideChannel,
    stop,
    read(stream, limit, onChunk) {
      let bytes = 0;
      stream.on('data', (chunk: Buffer) => {
        bytes += chunk.length;
        if (bytes <= limit.bytes) return onChunk(chunk);
        stop(limit);
        stream.destroy();
      });
    },
    ended: child.ended.then((exit) => {
      stopListening();
      clearTimeout(timer);
      return { exit, fault };
    }),
  };
}
