import { messageOf } from '../../shared/contract/errors.js';
import type { CheckRun } from '../../shared/contract/schemas/plans.js';
import { type HandlerEnd, failure, interrupted } from './call-handler.js';
import { gitFault } from './git-faults.js';
import { type Prove, prepareProof } from './prove.js';
import { endsTurn, findTask } from './task-claim.js';
import type { Attempt, Wrapper } from './wrapper.js';

/**
 * Runs a task's check if the handler claims that the task is done, and at the end of a run those that
 * must pass again. A check's result goes beside the handler's, where the handler cannot write.
 */
export const withCheck: Wrapper = async (attempt, next) => {
  const { client, checks } = attempt;
  const { project, task, recheck, signal } = attempt.job;
  if (!client || !project || !task) return next(attempt);
  let prove: Prove;
  try {
    prove = await prepareProof(attempt, project.id);
  } catch (error) {
    return { outcome: failure('protect_failed', `The protected files cannot be noted: ${messageOf(error)}`) };
  }
  if (recheck)
    return runAgain(attempt, recheck.checks, prove).catch((error: unknown) =>
      gitFault(error, 'could not be checked', {}),
    );
  if (task.check === undefined) return next(attempt);
  const check = checks.get(task.check);
  if (!check) {
    const message = `This worker has no check named "${task.check}". Add it to "checks" in its local config.`;
    return { outcome: failure('unknown_check', message) };
  }
  const end = await next(attempt);
  if (end.outcome.type !== 'result') return end;
  const { result } = end.outcome;
  if (result.task ? result.task.status !== 'done' : !endsTurn(result)) return end;

  const claimed = result.task !== undefined || (await findTask(client, attempt.job))?.evidence != null;
  let run: CheckRun | undefined;
  try {
    if (claimed && !signal.aborted) run = await prove(check, result.files);
  } catch (error) {
    return gitFault(error, 'could not be committed for its check', result.usage ?? {});
  }
  // A check that was cut short, or never begun, says nothing about the task.
  if (signal.aborted) return { outcome: interrupted(signal, result.usage) };
  return { ...end, outcome: { ...end.outcome, check: run, rechecks: true } };
};

/** One that this worker lacks is left out, and the receipt then says so. */
async function runAgain({ checks, job }: Attempt, names: string[], prove: Prove): Promise<HandlerEnd> {
  const rechecked: CheckRun[] = [];
  for (const check of names.flatMap((name) => checks.get(name) ?? []))
    if (!job.signal.aborted) rechecked.push(await prove(check));
  return {
    outcome: job.signal.aborted ? interrupted(job.signal) : { type: 'result', result: {}, rechecked },
  };
}
