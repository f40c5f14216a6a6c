// One run of a check that counts: on the commit's own files if there is one, and with its protected files intact.
import { join, relative } from 'node:path';
import { limits } from '../../shared/contract/limits.js';
import type { CheckRun } from '../../shared/contract/schemas/plans.js';
import { cutToBytes } from '../../shared/text/text.js';
import type { Check } from '../config/check-settings.js';
import { protectedAmong, watchProtected } from './protected-files.js';
import { notRun, runCheck } from './run-check.js';
import type { Attempt } from './wrapper.js';

export type Prove = (check: Check, returned?: string[]) => Promise<CheckRun>;

/** Every check's files are noted before any turn, since a task with no check can change them too. */
export async function prepareProof(attempt: Attempt, projectId: string): Promise<Prove> {
  const watched = new Map<string, () => Promise<string[]>>();
  for (const check of attempt.checks.values())
    if (check.protect.length > 0) watched.set(check.name, await watch(attempt, projectId, check));

  return async (check, returned = []) => {
    const changed = (await watched.get(check.name)?.()) ?? [];
    const paths = changed.slice(0, limits.tamperedPaths).map((path) => cutToBytes(path, limits.pathBytes));
    if (changed.length > 0) return { ...notRun(check), tampered: { paths, count: changed.length } };
    if (!attempt.worktree) return runCheck(check, attempt.job);
    return (await import('./check-commit.js')).checkCommit(attempt, attempt.worktree.work, check, returned);
  };
}

/** In a worktree, the base commit says what the files were. */
function watch({ worktree }: Attempt, projectId: string, check: Check) {
  if (!worktree) return watchProtected(projectId, check);
  const fromCheck = (path: string) => relative(check.cwd, join(worktree.root, path));
  return async () => protectedAmong(check, (await worktree.work.alteredSinceBase()).map(fromCheck));
}
