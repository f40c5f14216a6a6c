import type { Input } from '../../shared/contract/endpoints.js';
import { isPassingFault } from '../../shared/contract/errors.js';
import { limits } from '../../shared/contract/limits.js';
import type { QuestionStatus } from '../../shared/contract/schemas/questions.js';
import { onAbort } from '../../shared/async/abort.js';
import { msUntil } from '../../shared/async/time.js';
import type { CallOptions, Connection } from '../connection/connection.js';
import { retryPassingFaults } from '../connection/retry.js';

export const defaultWaitMs = 300_000;

/** A shorter wait could be over before the server has been asked at all. */
const shortWaitMs = 1000;
const longestTimerMs = 2 ** 31 - 1;

export interface WaitOptions extends CallOptions {
  /** Default: five minutes. When it runs out the question stays stored, and its last state is returned. */
  timeoutMs?: number;
  /** Called with each state on the way. */
  onStatus?: (status: QuestionStatus) => void;
}

export function isOpen({ state }: QuestionStatus): boolean {
  return state === 'waiting' || state === 'running';
}

/** The server holds each request until the question changes, so the answer is pushed, not polled for. */
export async function waitForOutcome(
  connection: Connection,
  messageId: string,
  { timeoutMs = defaultWaitMs, onStatus, signal }: WaitOptions,
  justSent?: QuestionStatus,
): Promise<QuestionStatus> {
  const until = performance.now() + timeoutMs;
  const timeLeft = () => msUntil(until);
  const stop = new AbortController();
  const stopListening = onAbort([signal, connection.closing], () => stop.abort(signal?.reason));
  const call = (input: Omit<Input<'questions.status'>, 'messageId'>, retries?: number) =>
    connection.call('questions.status', { messageId, ...input }, { signal: stop.signal, retries });

  /** The next state, or the known one if the time runs out, be the server there or not. */
  function next(known: QuestionStatus): Promise<QuestionStatus> {
    const seen = onStatus ? { state: known.state, reason: known.reason } : {};
    const held = () => call({ waitMs: Math.min(timeLeft(), limits.longPollMs), ...seen }, 0);
    const timeUp = AbortSignal.timeout(Math.min(timeLeft(), longestTimerMs));
    return retryPassingFaults(held, { signal: AbortSignal.any([stop.signal, timeUp]) }).catch(
      (error: unknown) => {
        if (error !== timeUp.reason) throw error;
        // The answer may have come during the pause between two tries.
        return call({}, 0).catch((last: unknown) =>
          isPassingFault(last) ? known : Promise.reject(last as Error),
        );
      },
    );
  }

  try {
    // Of a question that is known to be there, only somebody who follows its states needs the first.
    let status = justSent && !onStatus && timeoutMs >= shortWaitMs ? justSent : await call({});
    while (isOpen(status) && timeLeft() > 0) {
      onStatus?.(status);
      status = await next(status);
    }
    return status;
  } finally {
    stopListening();
  }
}
