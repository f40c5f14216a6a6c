import { join, relative } from 'node:path';
import { messageOf } from '../../shared/contract/errors.js';
import { limits } from '../../shared/contract/limits.js';
import type { CheckRun } from '../../shared/contract/schemas/plans.js';
import { cutToBytes } from '../../shared/text/text.js';
import type { Check } from '../config/check-settings.js';
import { type HandlerEnd, failure, interrupted } from './call-handler.js';
import { protectedAmong, watchProtected } from './protected-files.js';
import { notRun, runCheck } from './run-check.js';
import { endsTurn, findTask } from './task-claim.js';
import type { Attempt, Wrapper } from './wrapper.js';

type Prove = (check: Check) => Promise<CheckRun>;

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
  if (recheck) return runAgain(attempt, recheck.checks, prove);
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
  // The check is to prove the commit. If there can be none, the worktree's wrapper says why.
  if (claimed && (await attempt.worktree?.work.commit().catch(() => null)) === null) return end;
  const run = claimed && !signal.aborted ? await prove(check) : undefined;
  // A check that was cut short, or never begun, says nothing about the task.
  if (signal.aborted) return { outcome: interrupted(signal, result.usage) };
  return { ...end, outcome: { ...end.outcome, check: run, rechecks: true } };
};

/** Every check's files are noted before any turn, since a task with no check can change them too. */
async function prepareProof(attempt: Attempt, projectId: string): Promise<Prove> {
  const watched = new Map<string, () => Promise<string[]>>();
  for (const check of attempt.checks.values())
    if (check.protect.length > 0) watched.set(check.name, await watch(attempt, projectId, check));

  return async (check) => {
    const changed = (await watched.get(check.name)?.()) ?? [];
    if (changed.length === 0) return runCheck(check, attempt.job);
    const paths = changed.slice(0, limits.tamperedPaths).map((path) => cutToBytes(path, limits.pathBytes));
    return { ...notRun(check), tampered: { paths, count: changed.length } };
  };
}

/** In a worktree, the base commit says what the files were. */
function watch({ worktree }: Attempt, projectId: string, check: Check) {
  if (!worktree || relative(worktree.root, check.cwd).split('/')[0] === '..')
    return watchProtected(projectId, check);
  return async () => {
    const altered = await worktree.work.alteredSinceBase();
    return protectedAmong(
      check,
      altered.map((path) => relative(check.cwd, join(worktree.root, path))),
    );
  };
}

/** One that this worker lacks is left out, and the receipt then says so. */
async function runAgain({ checks, job }: Attempt, names: string[], prove: Prove): Promise<HandlerEnd> {
  const rechecked: CheckRun[] = [];
  for (const check of names.flatMap((name) => checks.get(name) ?? []))
    if (!job.signal.aborted) rechecked.push(await prove(check));
  return {
    outcome: job.signal.aborted ? interrupted(job.signal) : { type: 'result', result: {}, rechecked },
  };
}
