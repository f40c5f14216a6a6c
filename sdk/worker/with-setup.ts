import { describeFailedCheck } from '../../shared/words/checks.js';
import { interrupted } from './call-handler.js';
import { faultAtStart, gitFault } from './git-faults.js';
import { handlerLimits } from './handler-limits.js';
import { runCheck } from './run-check.js';
import type { Wrapper } from './wrapper.js';

/** Runs `--setup` in a worktree that is new. Its time is not the handler's. */
export const withSetup: Wrapper = async (attempt, next) => {
  const { worktree, worktrees, job } = attempt;
  if (!worktree || worktree.work.isSetUp) return next(attempt);
  const { signal, cwd = worktree.root } = job;
  const line = worktrees?.setup;
  if (line !== undefined) {
    job.progress('Setting up a new worktree');
    const command = ['sh', '-c', line];
    const run = await runCheck(
      { name: 'setup', command, cwd, timeoutSec: handlerLimits.setupSeconds, protect: [] },
      job,
    );
    if (signal.aborted) return { outcome: interrupted(signal) };
    if (run.exitCode !== 0) {
      const mend = `The worker's log has its output. Mend --setup, or what it needs; an ignored file is there only if --copy names it.`;
      const message = `The setup ${describeFailedCheck(run)}. ${mend}`;
      return { outcome: faultAtStart('setup_failed', message), detail: run.tail };
    }
  }
  try {
    await worktree.work.markSetUp({ ran: line !== undefined });
  } catch (error) {
    return gitFault(error, 'could not be prepared');
  }
  return next(attempt);
};
