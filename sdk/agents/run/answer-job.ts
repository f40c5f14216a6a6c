// From a coding agent's runs to the result of an attempt, for `--agent`, `--command` and `--acp` alike.
import { limits } from '../../../shared/contract/limits.js';
import type { Allowance } from '../../../shared/contract/schemas/jobs.js';
import type { HandlerResult, Refusal, Usage } from '../../../shared/contract/schemas/results.js';
import { HandlerError, type Job } from '../../worker/handler.js';
import { handlerLimits } from '../../worker/handler-limits.js';
import { replyOf } from '../../worker/reply-of.js';
import { allowanceLeft, sumOfUsage } from '../cost/usage.js';
import type { Correction } from '../projects/prompts.js';
import { readProjectAnswer } from '../projects/read-answer.js';
import type { createPauses } from '../refusals/pauses.js';
import type { Action } from '../stream/events.js';
import type { RunEnd, RunReport } from './follow.js';

export type Failure = Extract<RunEnd, { type: 'failed' }>;

export interface Asking {
  /** One run: for the job's own prompt, or to have the last answer corrected. */
  ask: (allowance: Allowance, correction?: Correction) => Promise<RunReport>;
  refusalOf: (action: Action) => Refusal;
  pauses: ReturnType<typeof createPauses>;
  /** What the server is told of a failure. `began` is whether the model had been heard from. */
  explain: (failure: Failure, began: boolean) => { message: string; startFault?: string };
}

export async function answerJob(
  job: Job,
  { ask, refusalOf, pauses, explain }: Asking,
): Promise<HandlerResult> {
  const reports: RunReport[] = [];
  let usage: Usage | undefined;
  let correction: Correction | undefined;

  function withAccount(result: HandlerResult): HandlerResult {
    // A planning turn only reads, whatever the options are.
    const actions = job.planning ? [] : reports.flatMap(({ refused }) => refused);
    const refused = [...new Map(actions.map(refusalOf).map((one) => [one.what, one])).values()];
    return {
      ...result,
      ...(usage && { usage }),
      ...(refused.length > 0 && { refused: refused.slice(0, limits.refusals) }),
    };
  }

  for (;;) {
    const report = await ask(allowanceLeft(job.allowance, usage), correction);
    const { end } = report;
    reports.push(report);
    // A run that was turned away before it did anything has spent nothing, and not an unknown amount.
    const spending = reports.filter((run) => run.usage ?? (run.worked || run.end.type !== 'refused'));
    usage = spending.length > 0 ? sumOfUsage(spending.map((run) => run.usage)) : undefined;

    if (end.type === 'refused')
      return { ...(await pauses.resultOf(end.refusal)), ...(spending.length > 0 && { usage: usage ?? {} }) };
    if (end.type === 'limit') return withAccount({ fail: end.reason });
    if (end.type === 'failed') {
      const { message, startFault } = explain(
        end,
        reports.some(({ began }) => began),
      );
      throw new HandlerError(end.fault.code, message, { usage, detail: end.detail, startFault });
    }

    pauses.served();
    const plain = replyOf(end.answer.trimEnd());
    const reading = readProjectAnswer(job, end.answer);
    if (!reading || 'result' in reading) return withAccount(reading?.result ?? plain);
    const isSpent = Object.values(allowanceLeft(job.allowance, usage)).some((left) => left <= 0);
    if (reports.length <= handlerLimits.corrections && !isSpent)
      correction = { answer: end.answer, fault: reading.fault };
    else if (job.task) return withAccount(plain);
    else
      throw new HandlerError('invalid_plan', `The program's plan cannot be used: ${reading.fault}`, {
        usage,
      });
  }
}
