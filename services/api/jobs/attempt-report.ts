import { limits } from '../../../shared/contract/limits.js';
import type { AttemptReport } from '../../../shared/contract/schemas/job-records.js';
import type { AttemptOutcome, JobState } from '../../../shared/contract/schemas/jobs.js';
import { usageOf } from '../../../shared/jobs/attempt-usage.js';
import { errorOf } from '../../../shared/jobs/verdict.js';
import { cutToBytes } from '../../../shared/text/text.js';

/** What is kept of an attempt that has left its job in that state. */
export function reportOf(outcome: AttemptOutcome, state: JobState): AttemptReport {
  const { end, error } = endOf(outcome);
  const { inputTokens, outputTokens, costUsd } = usageOf(outcome) ?? {};
  return {
    end,
    // A job is cancelled when its message is erased, which the error may quote.
    error: error === undefined || state === 'cancelled' ? undefined : cutToBytes(error, limits.errorBytes),
    tokens:
      (inputTokens ?? outputTokens) === undefined ? undefined : (inputTokens ?? 0) + (outputTokens ?? 0),
    costUsd,
  };
}

function endOf(outcome: AttemptOutcome): Pick<AttemptReport, 'end' | 'error'> {
  if (outcome.type === 'stopped') return { end: 'stopped' };
  if (outcome.type === 'error') return { end: 'error', error: errorOf({ failure: outcome }) };
  const { pause, retryAfterMs, retryReason, fail } = outcome.result;
  if ((pause ?? retryAfterMs) !== undefined) return { end: 'paused', error: pause ?? retryReason };
  return fail === undefined ? { end: 'result' } : { end: 'error', error: fail };
}
