import type { HandlerResult } from '../../shared/contract/schemas/results.js';
import type { AccessLevel } from '../agents/access/levels.js';
import type { AgentName } from '../agents/vendors/catalog.js';
import type { LocalOptions } from '../config/local-config.js';
import type { Handler, Job } from '../worker/handler.js';

/** A handler that runs the operator's code outside the worker's own thread. */
export interface LocalHandler extends Handler {
  (job: Job): Promise<HandlerResult>;
  /** The names of the environment variables that the code is given. */
  variables: string[];
  /** What the operator should hear before the first job. */
  warnings: string[];
  /** Set if the code is a program of its own, which the sandbox can confine. */
  program?: { agent?: AgentName; access?: AccessLevel };
}

/** A coding agent's handler reads `prices` from the local config that these name. */
export interface HandlerOptions extends LocalOptions {
  /**
   * Hears what the code prints beside its result: stderr, and a thread's stdout too. It may hold secrets.
   * With a listener, none of it is kept for an error's `detail`.
   */
  onPrint?: (chunk: Buffer) => void;
  /** Hears what the operator should know, but only a job could show. Default: `process.emitWarning`. */
  onWarning?: (text: string) => void;
}
