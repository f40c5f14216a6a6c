// The end of an attempt on a planning or a task turn. The rules for all jobs go first: retries,
// delegation, quotas and cancels. If they end the job, the project takes it on from there.
import { TmError } from '../../../shared/contract/errors.js';
import { limits } from '../../../shared/contract/limits.js';
import type { AttemptOutcome } from '../../../shared/contract/schemas/jobs.js';
import type { CheckedResult, Refusal, Usage } from '../../../shared/contract/schemas/results.js';
import { cutToBytes, quote } from '../../../shared/text/text.js';
import { usageOf } from '../../../shared/jobs/attempt-usage.js';
import type { LoadedJob } from '../../../shared/jobs/job-row.js';
import type { RuntimeWork } from '../../../shared/jobs/runtime-work.js';
import { followEndedJob } from '../../../shared/projects/ended-jobs.js';
import { ProjectExecutor } from '../../../shared/projects/executor.js';
import type { ProjectRow } from '../../../shared/projects/ledger.js';
import type { Failure } from '../../../shared/projects/rules.js';
import { toMicros } from '../../../shared/runtimes/money.js';
import { applyOutcome } from '../jobs/finish.js';

const quotedReplyBytes = 500;

/** Returns the id of the reply, which only a plan in prose has. */
export function finishTurn(
  work: RuntimeWork,
  job: LoadedJob,
  outcome: AttemptOutcome,
): Promise<string | undefined> {
  return ProjectExecutor.change(work, job, async (executor) => {
    addUsage(executor.ledger.project, usageOf(outcome));
    if (outcome.type === 'result') addRefusals(executor.ledger.project, outcome.result.refused ?? []);
    const replyId = await (job.kind === 'plan' ? finishPlanning : finishTask)(executor, job, outcome);
    followEndedJob(executor);
    // So that the claim which comes with this finish can take the next turn, if nothing is ahead of it.
    if (job.kind === 'task' && !executor.ledger.current) await work.sendTickets();
    return replyId;
  });
}

async function finishPlanning(executor: ProjectExecutor, job: LoadedJob, outcome: AttemptOutcome) {
  const replyId = await applyOutcome(executor.work, job, outcome);
  if (outcome.type === 'result' && endedByResult(job)) {
    if (outcome.result.plan) await executor.adoptPlan(outcome.result.plan);
    else if (replyId) executor.abandonPlanning('The planner answered in prose, which is in the thread.');
    else executor.fallThrough('The planner gave no plan.');
  } else if (outcome.type === 'error' && isInvalidPlan(outcome.cause) && job.state === 'queued') {
    // A retry would not be told what was wrong, so the request need not wait for one.
    executor.fallThrough("The planner's plan was invalid.");
  }
  return replyId;
}

async function finishTask(executor: ProjectExecutor, job: LoadedJob, outcome: AttemptOutcome) {
  if (outcome.type !== 'result') return applyOutcome(executor.work, job, outcome);
  // Only the receipt answers the request, whatever a handler says on the way.
  const { reply, replyParts, ...result } = outcome.result;
  await applyOutcome(executor.work, job, { type: 'result', result });
  if (endedByResult(job)) {
    const failure = withoutClaim(result, reply ?? replyParts?.[0]);
    executor.endTurn({ claim: result.task, check: outcome.check, failure });
    executor.advance();
  }
  return undefined;
}

function withoutClaim({ fail }: CheckedResult, reply?: string): Failure {
  if (fail !== undefined)
    return { text: 'The handler failed for good.', detail: cutToBytes(fail, limits.errorBytes), final: true };
  const text = 'The turn ended with no evidence recorded.';
  return {
    text: reply === undefined ? text : `${text} The agent only said: ${quote(reply, quotedReplyBytes)}`,
  };
}

/** And not by a cancel or a deadline, after which a result counts for nothing. */
function endedByResult({ state }: LoadedJob): boolean {
  return state === 'completed' || state === 'skipped' || state === 'failed';
}

function isInvalidPlan(cause: string): boolean {
  return cause === 'invalid_plan' || cause === 'invalid_result';
}

function addUsage({ spend }: ProjectRow, usage: Usage | undefined): void {
  if (!usage) return;
  spend.priced =
    (spend.priced ?? (spend.costMicros === null ? 0 : spend.reported)) + Number(usage.costUsd !== undefined);
  spend.reported += 1;
  spend.inputTokens += usage.inputTokens ?? 0;
  spend.outputTokens += usage.outputTokens ?? 0;
  if (usage.costUsd !== undefined) spend.costMicros = (spend.costMicros ?? 0) + toMicros(usage.costUsd);
}

function addRefusals({ refused }: ProjectRow, more: Refusal[]): void {
  for (const { what, allow } of more) {
    const isKnown = refused.some((known) => known.what === what && known.allow === allow);
    if (!isKnown && refused.length < limits.refusals) refused.push({ what, allow });
  }
}

/** A plan or a task's result on another kind of turn would be lost in silence. */
export function requireFittingResult({ kind }: LoadedJob, outcome: AttemptOutcome): void {
  for (const field of ['plan', 'task'] as const) {
    if (outcome.type === 'result' && outcome.result[field] && kind !== field)
      throw new TmError(
        'invalid_result',
        `${field} is only for a job that has "${field === 'plan' ? 'planning' : field}"`,
      );
  }
}
