import type { Lease } from '../../shared/contract/schemas/jobs.js';
import type { TerminalMessage } from '../client/terminal-message.js';
import type { Check } from '../config/check-settings.js';
import type { Tools } from '../exec/tools.js';
import type { Work } from '../git/work.js';
import type { Worktrees } from '../git/worktrees.js';
import type { HandlerEnd } from './call-handler.js';
import type { Handler, Job } from './handler.js';

/** One call of a handler, and what this machine offers it. */
export interface Attempt {
  /** Its `signal` ends whatever a wrapper has begun. */
  job: Job;
  /** Absent in a trial, which has no server. */
  client?: TerminalMessage;
  checks: Map<string, Check>;
  tools?: Tools;
  lease?: Lease;
  guards?: Guards;
  needsTm?: boolean;
  /** Rewords the options that a mend names. */
  nameOptions?: (flags: string) => string;
  /** Set by a wrapper that has given the job a signal of its own. */
  stop?: AbortController;
  worktrees?: Worktrees;
  /** The attempt's own, once it has one. `gitDir` is the repository's, which only the worker writes. */
  worktree?: { root: string; gitDir: string; work: Work };
  /** Tells the operator. */
  warn?: (message: string) => void;
  /** For what must wait until the server has taken the attempt's end, or has refused it. */
  afterFinish?: (step: () => Promise<void>) => void;
}

/** It may change the attempt on its way in, or its end on the way out, and knows nothing of the others. */
export type Wrapper = (
  attempt: Attempt,
  next: (attempt: Attempt) => Promise<HandlerEnd>,
) => Promise<HandlerEnd>;

/** The wrappers that only some handlers have. */
export type Guards = Partial<Record<'meter' | 'sandbox', Wrapper>>;

export interface GuardedHandler extends Handler {
  guards?: Guards;
}
