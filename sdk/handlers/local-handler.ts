import type { HandlerResult } from '../../shared/contract/schemas/results.js';
import type { Handler, Job } from '../worker/handler.js';

/** A handler that runs the operator's code outside the worker's own thread. */
export interface LocalHandler extends Handler {
  (job: Job): Promise<HandlerResult>;
  /** The names of the environment variables that the code is given. */
  variables: string[];
  /** What the operator should hear before the first job. */
  warnings: string[];
}

export interface HandlerOptions {
  /**
   * Hears what the code prints beside its result: stderr, and a thread's stdout too. It may hold secrets.
   * With a listener, none of it is kept for an error's `detail`.
   */
  onPrint?: (chunk: Buffer) => void;
}

/** Why an attempt failed, before its usage and detail are known. The message holds none of its output. */
export interface Fault {
  code: string;
  message: string;
}

export const stoppedFault: Fault = { code: 'stopped', message: 'The handler was stopped before it answered' };
