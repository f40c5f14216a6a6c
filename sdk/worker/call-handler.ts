import { resolve } from 'node:path';
import { TmError, hasCode, messageOf } from '../../shared/contract/errors.js';
import { defaults, limits } from '../../shared/contract/limits.js';
import type { AttemptOutcome } from '../../shared/contract/schemas/jobs.js';
import {
  type CheckedResult,
  type Usage,
  handlerResult,
  usage,
} from '../../shared/contract/schemas/results.js';
import { cutToBytes, splitByBytes } from '../../shared/text/text.js';
import { validate } from '../../shared/contract/validate.js';
import { onAbort } from '../../shared/async/abort.js';
import { movedPath } from '../git/paths.js';
import { type Handler, HandlerError, type Job } from './handler.js';
import { HandlerClock } from './handler-clock.js';

/** A little over the promised second, so that a handler with its own one-second rule speaks first. */
const settleWithinMs = 1050;

export type StopCause = 'timeout' | 'stopped' | 'lease_lost' | 'cancelled' | 'no_access';

/** The reason of a job's aborted signal. */
export class JobStopped extends Error {
  override readonly name = 'AbortError';

  constructor(
    readonly code: StopCause,
    message: string,
  ) {
    super(message);
  }
}

export interface HandlerEnd {
  outcome: AttemptOutcome;
  detail?: string;
  /** The handler is still running, so no other may be started. */
  stuck?: TmError;
}

export function handlerTimeoutMs(handler: Handler, givenMs: number | undefined, maxMs: number): number {
  return Math.min(givenMs ?? (handler.runsLong ? maxMs : defaults.handlerTimeoutMs), maxMs);
}

/** Runs the handler once, and turns whatever it does into an outcome. It never rejects. */
export async function callHandler(
  handler: Handler,
  job: Omit<Job, 'signal'>,
  controller: AbortController,
  timeoutMs: number,
  clock = new HandlerClock(),
): Promise<HandlerEnd> {
  const { signal } = controller;
  const timers: NodeJS.Timeout[] = [];
  const takeLimitOff = clock.limit(timeoutMs, () =>
    controller.abort(new JobStopped('timeout', `The handler timed out after ${timeoutMs} ms.`)),
  );
  let stopListening: (() => void) | undefined;
  const overdue = new Promise<never>((_, reject) => {
    stopListening = onAbort([signal], () =>
      timers.push(setTimeout(() => reject(didNotStop()), settleWithinMs)),
    );
  });
  try {
    signal.throwIfAborted();
    const returned: unknown = await Promise.race([handler({ ...job, signal }), overdue]);
    // What an interrupted callback returns may be half an answer, and would end the question.
    if (signal.aborted && !handler.runsLong) return { outcome: interrupted(signal, usageIn(returned)) };
    return { outcome: checked(returned, job) };
  } catch (error) {
    const known = error instanceof HandlerError ? error : undefined;
    const stuck = hasCode(error, 'handler_did_not_stop') ? error : undefined;
    const outcome = signal.aborted
      ? interrupted(signal, usageIn(error))
      : failure(
          known?.code ?? stuck?.code ?? 'handler_error',
          messageOf(error),
          usageIn(error),
          known?.startFault,
        );
    return { outcome, detail: known?.detail, stuck };
  } finally {
    stopListening?.();
    takeLimitOff();
    timers.forEach(clearTimeout);
  }
}

function didNotStop(): TmError {
  return new TmError(
    'handler_did_not_stop',
    'The handler was still running one second after its signal fired. Pass the signal on to its slow calls, then restart the worker.',
  );
}

export function failure(cause: string, message: string, used?: Usage, startFault?: string): AttemptOutcome {
  return {
    type: 'error',
    cause: /^[a-z_]{1,64}$/.test(cause) ? cause : 'handler_error',
    message: cutToBytes(message, limits.errorBytes),
    usage: used,
    ...(startFault && { startFault: cutToBytes(startFault, limits.fingerprintChars) }),
  };
}

function checked(returned: unknown, { cwd = '.', worktree }: Pick<Job, 'cwd' | 'worktree'>): AttemptOutcome {
  try {
    const result = validate(handlerResult, returned);
    result.files &&= result.files.map((path) =>
      worktree ? movedPath(worktree, resolve(cwd, path)) : resolve(cwd, path),
    );
    return { type: 'result', result: inFittingParts(result) };
  } catch (error) {
    const fault =
      returned === undefined ? 'nothing was returned; return {} to complete with no reply' : messageOf(error);
    return failure('invalid_result', `The handler's result is invalid: ${fault}`, usageIn(returned));
  }
}

function inFittingParts(result: CheckedResult): CheckedResult {
  const { reply, replyParts = reply === undefined ? [] : [reply], ...rest } = result;
  const parts = replyParts.flatMap((part) => splitByBytes(part, limits.textBytes));
  return parts.length > replyParts.length ? { ...rest, replyParts: parts } : result;
}

export function interrupted(signal: AbortSignal, used?: Usage): AttemptOutcome {
  const reason: unknown = signal.reason;
  const timedOut = reason instanceof JobStopped && reason.code === 'timeout';
  return timedOut ? failure('timeout', reason.message, used) : { type: 'stopped', usage: used };
}

function usageIn(value: unknown): Usage | undefined {
  return usage.safeParse((value as { usage?: unknown } | null | undefined)?.usage).data;
}
