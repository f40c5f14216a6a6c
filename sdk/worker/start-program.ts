import { messageOf } from '../../shared/contract/errors.js';
import type { Program } from '../children/child.js';
import { type ProgramRun, type RunBounds, runProgram, stoppedFault } from '../children/run-program.js';
import { HandlerError } from './handler.js';

/** Runs a handler's program. If it cannot start, the attempt has failed. */
export async function startProgram(program: Program, bounds: RunBounds): Promise<ProgramRun> {
  if (bounds.signal?.aborted) throw new HandlerError(stoppedFault.code, stoppedFault.message);
  return runProgram(program, bounds).catch((error: NodeJS.ErrnoException) => {
    const hint = error.code === 'ENOENT' ? ': it, its #! interpreter or its working folder is missing' : '';
    throw new HandlerError('process_start_failed', `The program could not start (${error.code})${hint}`, {
      detail: messageOf(error),
    });
  });
}
