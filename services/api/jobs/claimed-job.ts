import type { ClaimedJob, JobKind } from '../../../shared/contract/schemas/jobs.js';
import { type LoadedJob, jobKeyOf } from '../../../shared/jobs/job-row.js';
import type { RuntimeWork } from '../../../shared/jobs/runtime-work.js';
import { toMessage } from '../../../shared/messages/stored.js';
import { toUsd } from '../../../shared/runtimes/money.js';
import type { Attempt } from './attempts.js';
import { readAnswers } from './delegation.js';

/** What a worker is told of the job that it holds a lease on. */
export async function describeClaim(work: RuntimeWork, attempt: Attempt): Promise<ClaimedJob | null> {
  const { runtime, now } = work;
  const [job] = (await work.load([attempt.jobId])) as [LoadedJob];
  // Only a repeated claim can come this far with a room that has been closed. Its lease is left to lapse.
  if (!job.accessible) return null;
  const allowance = {
    tokens: attempt.reservedTokens || undefined,
    costUsd: toUsd(attempt.reservedCostMicros) || undefined,
  };
  const msUntil = (time: Date) => Math.max(0, time.getTime() - now.getTime());
  return {
    facts: {
      jobKey: jobKeyOf(runtime.id, job),
      runtimeId: runtime.id,
      kind: job.kind as JobKind,
      attempt: job.attempt,
      step: job.step,
      chain: job.id,
      message: toMessage(job.message),
      threadId: job.replyThreadId,
      answers: job.asked ? await readAnswers(work, job.asked) : undefined,
      state: job.handlerState === null ? undefined : JSON.parse(job.handlerState),
      allowance: (allowance.tokens ?? allowance.costUsd) ? allowance : undefined,
      ...(await work.kinds.of(job).facts?.(work, job)),
    },
    lease: { owner: attempt.owner, version: attempt.version },
    leaseMs: msUntil(attempt.expiresAt),
    maxHandlerMs: runtime.policy.maxHandlerSeconds * 1000,
    deadlineInMs: job.deadline ? msUntil(job.deadline) : undefined,
  };
}
