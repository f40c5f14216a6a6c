import type { Command } from 'commander';
import type { WorktreeOptions } from '../../sdk/git/worktrees.js';
import { TmError } from '../../shared/contract/errors.js';

export interface WorktreeFlags {
  worktree?: boolean;
  setup?: string;
  copy?: string[];
}

export function withWorktreeOptions(command: Command): Command {
  return command
    .option('--worktree', 'work on a branch for each thread and project, outside your checkout')
    .option('--setup <line>', "a shell line that runs once in each worktree, such as 'npm ci'")
    .option(
      '--copy <path>',
      'an ignored file or folder that each worktree gets; may be repeated',
      (path: string, earlier: string[] = []) => [...earlier, path],
    );
}

export function worktreeOf({ worktree, setup, copy }: WorktreeFlags): WorktreeOptions | undefined {
  if (worktree) return { setup, copy };
  if (setup === undefined && copy === undefined) return undefined;
  throw new TmError('usage', `${copy ? '--copy' : '--setup'} is for --worktree. Give that too.`);
}
