// What the end of an attempt, or of the job, means for a project. The rules for all jobs have proposed
// a verdict. Retries, questions and pauses stand; an end is only the end of a turn.
import { limits } from '../contract/limits.js';
import type { AttemptOutcome } from '../contract/schemas/jobs.js';
import type { CheckedResult, Refusal, Usage } from '../contract/schemas/results.js';
import { usageOf } from '../jobs/attempt-usage.js';
import type { ReachableJob } from '../jobs/job-row.js';
import type { RuntimeWork } from '../jobs/runtime-work.js';
import { type Verdict, errorOf } from '../jobs/verdict.js';
import { toMicros } from '../runtimes/money.js';
import { cutToBytes, quote } from '../text/text.js';
import { forgetClaim, isDraft, recordCommit } from './commits.js';
import { ProjectExecutor } from './executor.js';
import type { ProjectRow } from './ledger.js';
import { endRecheck, notePassedCheck } from './recheck.js';
import type { Failure } from './rules.js';

const quotedReplyBytes = 500;
const needsHigherCeiling =
  "The next model call could pass maxCostUsdPerJob, or a whole day's ceiling. Raise it, and resume the project.";

export function judgePlanning(
  work: RuntimeWork,
  job: ReachableJob,
  proposed: Verdict,
  outcome: AttemptOutcome,
): Promise<Verdict> {
  const { move, result, failure } = proposed;
  return ProjectExecutor.review(work, job, proposed, async (executor) => {
    recordAttempt(executor.ledger.project, outcome);
    // A retry would not be told what was wrong, so the request need not wait for one.
    if (move === 'retry' && isInvalidPlan(failure?.cause))
      executor.fallThrough("The planner's plan was invalid.");
    if (move !== 'end' || !result) return;
    if (result.plan) await executor.adoptPlan(result.plan);
    else if (result.reply ?? result.replyParts)
      executor.abandonPlanning('The planner answered in prose, which is in the thread.');
    else executor.fallThrough('The planner gave no plan.');
  });
}

export function judgeTask(
  work: RuntimeWork,
  job: ReachableJob,
  proposed: Verdict,
  outcome: AttemptOutcome,
): Promise<Verdict> {
  // Only the receipt answers the request, whatever a handler says on the way.
  const { reply, replyParts, ...result } = proposed.result ?? {};
  return ProjectExecutor.review(work, job, { ...proposed, result }, async (executor) => {
    const { project, current: task } = executor.ledger;
    recordAttempt(project, outcome);
    if (outcome.type === 'error') return;
    const ended =
      proposed.move === 'end' && proposed.result && outcome.type === 'result' ? outcome : undefined;
    const failure = withoutClaim(result, reply ?? replyParts?.[0]);
    if (task?.check === null && outcome.changes && isDraft(outcome.changes)) await forgetClaim(executor);
    if (ended) executor.endTurn({ claim: result.task, check: ended.check, failure });
    if (task && outcome.changes) await recordCommit(executor, task, outcome.changes);
    // No other task would fare better, so the run ends and keeps them all.
    if (outcome.type === 'stopped' && outcome.waitsFor === 'higher_ceiling' && proposed.move === 'requeue') {
      job.lastError = needsHigherCeiling;
      return executor.endRun('budget');
    }
    if (!ended) return;
    if (task?.verified && ended.check) notePassedCheck(executor, ended.check, ended.rechecks);
    executor.advance();
  });
}

/** A job that would fail has cost one turn; any other end is the end of the project. */
export function followEnd(
  work: RuntimeWork,
  job: ReachableJob,
  end: Verdict & { move: 'end' },
): Promise<Verdict> {
  return ProjectExecutor.review(work, job, end, async (executor) => {
    const { project } = executor.ledger;
    if (project.stopReason !== null) return;
    const failed = end.state === 'failed' || end.state === 'dead_letter';
    if (project.state === 'planning') {
      if (failed) executor.fallThrough('The planner failed.');
      else executor.abandonPlanning('The request ended before it was planned.');
      return;
    }
    if (!failed) return executor.stop('cancelled');
    if (job.kind === 'recheck') return endRecheck(executor, []);

    await forgetClaim(executor);
    const timedOut = end.failure?.cause === 'timeout';
    const text = timedOut ? 'The handler ran out of time.' : 'The handler failed.';
    const detail = cutToBytes(errorOf(end) ?? job.lastError ?? '', limits.errorBytes);
    executor.endTurn({ failure: { text, detail, final: timedOut && !work.runtime.policy.retryOnTimeout } });
    executor.advance();
  });
}

function withoutClaim({ fail }: CheckedResult, reply?: string): Failure {
  if (fail !== undefined)
    return { text: 'The handler failed for good.', detail: cutToBytes(fail, limits.errorBytes), final: true };
  const text = 'The turn ended with no evidence recorded.';
  return {
    text: reply === undefined ? text : `${text} The agent only said: ${quote(reply, quotedReplyBytes)}`,
  };
}

function isInvalidPlan(cause?: string): boolean {
  return cause === 'invalid_plan' || cause === 'invalid_result';
}

function recordAttempt(project: ProjectRow, outcome: AttemptOutcome): void {
  addUsage(project, usageOf(outcome));
  if (outcome.type === 'result') addRefusals(project, outcome.result.refused ?? []);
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
