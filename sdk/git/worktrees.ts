// What a worker with `--worktree` checks at its start, and then offers each attempt.
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { isAbsolute, join, relative, resolve } from 'node:path';
import { z } from 'zod';
import { TmError } from '../../shared/contract/errors.js';
import { strict, validate } from '../../shared/contract/validate.js';
import { systemText } from '../config/system-text.js';
import { entries } from './git.js';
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
  /** What the operator should hear before the first job. */
  warnings: string[];
}

export async function openWorktrees(folder: string, options: WorktreeOptions): Promise<Worktrees> {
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
  return { repository, setup: worktree.setup, copy, warnings };
}

/** The way from the repository's top to a path. Undefined if it lies outside. */
export function pathInRepository({ top }: Repository, path: string): string | undefined {
  const ways = [path, ifThere(() => realpathSync(path)) ?? path].map((each) => relative(top, each));
  return ways.find((way) => way !== '..' && !way.startsWith('../') && !isAbsolute(way));
}

async function checkCopied(repository: Repository, folder: string, given: string): Promise<string> {
  const refuse = (fault: string) => new TmError('invalid_config', `copy: ${JSON.stringify(given)} ${fault}.`);
  const absolute = resolve(realpathSync(folder), given);
  const path = pathInRepository(repository, absolute);
  if (!path || path.split('/').includes('.git')) throw refuse(`is no file or folder of ${repository.top}`);
  if (!existsSync(absolute)) throw refuse(`does not exist in ${folder}. Give each path in full, with no *`);
  const tracked = await entries(repository.git(['ls-tree', '-z', 'HEAD', '--', `:(literal)${path}`]));
  if (tracked.length > 0)
    throw refuse(
      'is committed, or holds files that are, so each worktree has it. Name only what git ignores',
    );
  return path;
}
