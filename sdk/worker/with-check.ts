import type { JobFacts } from '../../shared/contract/schemas/jobs.js';
import type { CheckedResult } from '../../shared/contract/schemas/results.js';
import { retryPassingFaults } from '../connection/retry.js';
import type { TerminalMessage } from '../client/terminal-message.js';
import { type HandlerEnd, failure, interrupted } from './call-handler.js';
import type { Check } from '../config/check-settings.js';
import { runCheck } from './run-check.js';

/**
 * Calls the handler and, if it claims that a checked task is done, runs the check. The check's
 * result goes beside the handler's, where the handler cannot write.
 */
export async function withCheck(
  { client, checks }: { client: TerminalMessage; checks: Map<string, Check> },
  { project, task }: JobFacts,
  signal: AbortSignal,
  callHandler: () => Promise<HandlerEnd>,
): Promise<HandlerEnd> {
  if (!project || task?.check === undefined) return callHandler();
  const check = checks.get(task.check);
  if (!check) {
    const message = `This worker has no check named "${task.check}". Add it to "checks" in its local config.`;
    return { outcome: failure('unknown_check', message) };
  }
  const end = await callHandler();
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
}

function endsTurn({ ask, retryAfterMs, pause, fail }: CheckedResult): boolean {
  return [ask, retryAfterMs, pause, fail].every((verdict) => verdict === undefined);
}
