import type { Readable } from 'node:stream';
import { messageOf } from '../../shared/contract/errors.js';
import { type Child, type Exit, type Program, startChild } from '../children/child.js';
import { onAbort } from '../../shared/async/abort.js';
import { HandlerError } from '../worker/handler.js';
import { type Fault, stoppedFault } from './local-handler.js';

export interface ProgramRun extends Pick<Child, 'stdin' | 'stdout' | 'stderr'> {
  /** Ends the program. The first reason given is the one reported. */
  stop: (fault?: Fault) => void;
  /** Hands on a stream's bytes until they pass the limit, and then stops the program. */
  read: (stream: Readable, limit: Fault & { bytes: number }, onChunk: (chunk: Buffer) => void) => void;
  ended: Promise<{ exit: Exit; fault?: Fault }>;
}

/** Starts a program for one attempt, and ends it when the signal fires. */
export async function runProgram(program: Program, signal?: AbortSignal, graceMs = 0): Promise<ProgramRun> {
  if (signal?.aborted) throw new HandlerError(stoppedFault.code, stoppedFault.message);
  const child = await startChild(program).catch((error: NodeJS.ErrnoException) => {
    const hint = error.code === 'ENOENT' ? ': it, its #! interpreter or its working folder is missing' : '';
    throw new HandlerError('process_start_failed', `The program could not start (${error.code})${hint}`, {
      detail: messageOf(error),
    });
  });
  let fault: Fault | undefined;

  function stop(reason?: Fault): void {
    fault ??= reason;
    child.end(graceMs);
  }

  const stopListening = onAbort([signal], () => stop(stoppedFault));
  return {
    stdin: child.stdin,
    stdout: child.stdout,
    stderr: child.stderr,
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
      return { exit, fault };
    }),
  };
}
