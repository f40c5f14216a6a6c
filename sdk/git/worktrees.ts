// What a worker with `--worktree` checks at its start, and then offers each attempt.
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { z } from 'zod';
import { TmError } from '../../shared/contract/errors.js';
import { strict, validate } from '../../shared/contract/validate.js';
import type { Check } from '../config/check-settings.js';
import { systemText } from '../config/system-text.js';
import { entries } from './git.js';
import { pathBelow, pathWord } from './paths.js';
import { ifThere } from './place.js';
import { type Repository, openRepository } from './repository.js';

const worktreeOptions = strict({
  setup: systemText.trim().min(1).optional().describe('A line for `sh`, run once in each worktree'),
  copy: z.array(systemText.min(1)).default([]).describe('Ignored files and folders to bring along'),
});
export type WorktreeOptions = z.input<typeof worktreeOptions>;

export interface Worktrees {
  repository: Repository;
  setup?: string;
  /** From the repository's top. */
  copy: string[];
  /** Those that can run on a worktree's files. */
  checks: Map<string, Check>;
  /** What the operator should hear before the first job. */
  warnings: string[];
}

export async function openWorktrees(
  folder: string,
  options: WorktreeOptions,
  given: Map<string, Check>,
): Promise<Worktrees> {
  const { worktree } = validate(
    z.object({ worktree: worktreeOptions }),
    { worktree: options },
    'invalid_config',
  );
  const repository = await openRepository(folder);
  const { top } = repository;
  const copy: string[] = [];
  for (const path of worktree.copy) copy.push(await checkCopied(repository, folder, path));
  const warnings = [
    `Each thread works on a branch of its own, from the HEAD of ${top}. Uncommitted changes there are not seen.`,
  ];
  if (/^[^#\n]*\sfilter=/m.test(ifThere(() => readFileSync(join(top, '.gitattributes'), 'utf8')) ?? ''))
    warnings.push(
      'This repository uses a filter, such as Git LFS or git-crypt. The worker runs none: the agent sees such files as they are stored, and they are committed as it writes them.',
    );
  const checks = new Map<string, Check>();
  for (const [name, check] of given) {
    const fault = faultOfCheck(repository, check);
    if (fault) warnings.push(`The check "${name}" is not offered: ${fault}.`);
    else checks.set(name, check);
  }
  return { repository, setup: worktree.setup, copy, checks, warnings };
}

/** Why a check would say nothing of a worktree's commit, with the mend. */
function faultOfCheck({ top }: Repository, { cwd, command }: Check): string | undefined {
  if (pathBelow(top, cwd) === undefined)
    return `its folder ${cwd} is outside ${top}, so it would not run on the agent's commit. Give it a cwd in the repository, or none`;
  const namesCheckout = (word: string) =>
    word
      .split(top)
      .slice(1)
      .some((rest) => !/^[\p{L}\p{N}_.-]/u.test(rest));
  if (command.some((word) => !pathWord.test(word) && namesCheckout(word)))
    return `its command names ${top}, so it would run on your checkout. Use paths that are relative to its folder`;
  return undefined;
}

async function checkCopied(repository: Repository, folder: string, given: string): Promise<string> {
  const refuse = (fault: string) => new TmError('invalid_config', `copy: ${JSON.stringify(given)} ${fault}.`);
  const absolute = resolve(realpathSync(folder), given);
  const path = pathBelow(repository.top, absolute);
  if (!path || path.split('/').includes('.git')) throw refuse(`is no file or folder of ${repository.top}`);
  if (!existsSync(absolute)) throw refuse(`does not exist in ${folder}. Give each path in full, with no *`);
  const tracked = await entries(repository.git(['ls-tree', '-z', 'HEAD', '--', `:(literal)${path}`]));
  if (tracked.length > 0)
    throw refuse(
      'is committed, or holds files that are, so each worktree has it. Name only what git ignores',
    );
  return path;
}
