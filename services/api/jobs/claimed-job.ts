import type { ClaimedJob } from '../../../shared/contract/schemas/jobs.js';
import { type LoadedJob, jobKeyOf } from '../../../shared/jobs/job-row.js';
import type { RuntimeWork } from '../../../shared/jobs/runtime-work.js';
import { toMessage } from '../../../shared/messages/stored.js';
import { toUsd } from '../../../shared/runtimes/money.js';
import { describeTurn } from '../projects/claim.js';
import type { Attempt } from './attempts.js';
import { readAnswers } from './delegation.js';

/** What a worker is told of the job that it holds a lease on. */
export async function describeClaim(work: RuntimeWork, attempt: Attempt): Promise<ClaimedJob | null> {
  const { runtime, now } = work;
  const [job] = (await work.load([attempt.jobId])) as [LoadedJob];
  // Only a repeated claim can come this far with a room that has been closed. Its lease is left to lapse.
  if (!job.accessible) return null;
  const turn = await describeTurn(work, job);
  const message = toMessage(job.message);
  const allowance = {
    tokens: attempt.reservedTokens || undefined,
    costUsd: toUsd(attempt.reservedCostMicros) || undefined,
  };
  const msUntil = (time: Date) => Math.max(0, time.getTime() - now.getTime());
  return {
    facts: {
      jobKey: jobKeyOf(runtime.id, job),
      runtimeId: runtime.id,
      kind: job.kind,
      attempt: job.attempt,
      step: job.step,
      chain: job.id,
      message,
      threadId: job.replyThreadId,
      event: job.kind === 'event' ? message.payload : undefined,
      answers: job.asked ? await readAnswers(work, job.asked) : undefined,
      state: job.handlerState === null ? undefined : JSON.parse(job.handlerState),
      allowance: (allowance.tokens ?? allowance.costUsd) ? allowance : undefined,
      ...turn,
    },
    lease: { owner: attempt.owner, version: attempt.version },
    leaseMs: msUntil(attempt.expiresAt),
    maxHandlerMs: runtime.policy.maxHandlerSeconds * 1000,
    deadlineInMs: job.deadline ? msUntil(job.deadline) : undefined,
  };
}
