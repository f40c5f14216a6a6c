import type { Wrapper } from './wrapper.js';

/** With `--worktree`: gives the job a folder and a branch of its own, and commits what it changed there. */
export const withWorktree: Wrapper = async (attempt, next) => {
  const { worktrees, client } = attempt;
  if (!worktrees || !client) return next(attempt);
  return (await import('./worktree-attempt.js')).inWorktree({ ...attempt, worktrees, client }, next);
};
