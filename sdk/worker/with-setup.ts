import type { CheckRun } from '../../shared/contract/schemas/plans.js';
import { describeFailedCheck } from '../../shared/words/checks.js';
import { interrupted } from './call-handler.js';
import { faultAtStart, gitFault } from './git-faults.js';
import { handlerLimits } from './handler-limits.js';
import { runCheck } from './run-check.js';
import type { Attempt, Wrapper } from './wrapper.js';

/** Runs `--setup` in a worktree that is new. Its time is not the handler's. */
export const withSetup: Wrapper = async (attempt, next) => {
  const { worktree, job } = attempt;
  if (!worktree || worktree.work.isSetUp) return next(attempt);
  const run = await runSetup(attempt, 'Setting up a new worktree');
  if (run && job.signal.aborted) return { outcome: interrupted(job.signal) };
  if (run && run.exitCode !== 0) {
    const mend = `The worker's log has its output. Mend --setup, or what it needs; an ignored file is there only if --copy names it.`;
    const message = `The setup ${describeFailedCheck(run)}. ${mend}`;
    return { outcome: faultAtStart('setup_failed', message), detail: run.tail };
  }
  try {
    await worktree.work.markSetUp(run);
  } catch (error) {
    return gitFault(error, 'could not be prepared');
  }
  return next(attempt);
};

/** Undefined if the worker has no setup. */
export async function runSetup({ worktrees, job }: Attempt, progress: string): Promise<CheckRun | undefined> {
  if (worktrees?.setup === undefined || job.cwd === undefined) return undefined;
  job.progress(progress);
  const [command, timeoutSec] = [['sh', '-c', worktrees.setup], handlerLimits.setupSeconds];
  return runCheck({ name: 'setup', command, cwd: job.cwd, timeoutSec, protect: [] }, job);
}
