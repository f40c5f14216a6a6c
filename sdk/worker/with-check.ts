import type { CheckedResult } from '../../shared/contract/schemas/results.js';
import { retryPassingFaults } from '../connection/retry.js';
import { failure, interrupted } from './call-handler.js';
import { runCheck } from './run-check.js';
import type { Wrapper } from './wrapper.js';

/**
 * Runs a task's check if the handler claims that the task is done. The check's result goes beside the
 * handler's, where the handler cannot write.
 */
export const withCheck: Wrapper = async (attempt, next) => {
  const { client, checks } = attempt;
  const { project, task, signal } = attempt.job;
  if (!client || !project || task?.check === undefined) return next(attempt);
  const check = checks.get(task.check);
  if (!check) {
    const message = `This worker has no check named "${task.check}". Add it to "checks" in its local config.`;
    return { outcome: failure('unknown_check', message) };
  }
  const end = await next(attempt);
  if (end.outcome.type !== 'result') return end;
  const { result } = end.outcome;
  if (result.task ? result.task.status !== 'done' : !endsTurn(result)) return end;

  const claimedInLedger = () =>
    retryPassingFaults(() => client.tasks.list(project.id, { signal }), { signal }).then(
      (tasks) => tasks.some(({ id, evidence }) => id === task.id && evidence !== null),
      // If the room has been closed, the finish says so.
      () => false,
    );
  const claimed = result.task !== undefined || (await claimedInLedger());
  const run = claimed && !signal.aborted ? await runCheck(check, signal) : undefined;
  // A check that was cut short, or never begun, says nothing about the task.
  return {
    outcome: signal.aborted ? interrupted(signal, result.usage) : { type: 'result', result, check: run },
  };
};

function endsTurn({ ask, retryAfterMs, pause, fail }: CheckedResult): boolean {
  return [ask, retryAfterMs, pause, fail].every((verdict) => verdict === undefined);
}
