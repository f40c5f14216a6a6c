// What one attempt is not shown, though it lies among what is.
import { join, relative } from 'node:path';
import { existing, isInside } from '../bubblewrap/mounts.js';
import type { Attempt } from '../worker/wrapper.js';
import { linkedGitDir, ownGitDir } from './folder.js';
import type { Found, Survey } from './survey.js';
import { holdingKeys } from './system.js';
import type { Ground } from './view.js';

/** `folder` is the real path of the handler's own, or of the attempt's worktree. */
export async function findWithheld(
  survey: Survey,
  ground: Ground,
  folder: string,
  { worktree, worktrees, job }: Pick<Attempt, 'worktree' | 'worktrees'> & { job: { cwd?: string } },
): Promise<Found & { linked?: string }> {
  const allowed = await Promise.all(existing(ground.allowedPaths).map((path) => survey.ofFolder(path)));
  const [top = folder] = worktree ? existing([worktrees?.repository.top]) : [];
  const own = await survey.ofFolder(top);
  const keyFiles = [...allowed, own].flatMap((found) => found.keyFiles);
  if (worktree) {
    keyFiles.push(...own.keyFiles.map((path) => join(folder, relative(top, path))));
    const copied = (worktrees?.copy ?? []).map((path) => join(folder, path));
    for (const root of new Set(existing([folder, job.cwd, ...copied])))
      if (isInside(root, folder)) keyFiles.push(...(await survey.ofCopy(root)));
  }
  const linked = linkedGitDir(folder);
  const gitDirs = [
    ...(worktree ? [worktree.gitDir] : [...ownGitDir(folder, linked), ...own.gitDirs]),
    ...allowed.flatMap((found) => found.gitDirs),
  ];
  return {
    keyFiles: holdingKeys([...new Set(keyFiles)], ground.keys),
    gitDirs: [...new Set(existing(gitDirs))],
    linked,
  };
}
