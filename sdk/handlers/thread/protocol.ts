// What passes between the worker and the thread in which a `--handler` module runs.
import type { JobFacts } from '../../../shared/contract/schemas/jobs.js';
import type { HandlerResult, Usage } from '../../../shared/contract/schemas/results.js';
import type { Tools } from '../../exec/tools.js';
import type { Job, JobContext, JobFolders } from '../../worker/handler.js';
import type { Fault } from '../../children/run-program.js';

export interface ThreadData {
  moduleUrl: string;
  /** Absent when the thread is only to check that the module loads. */
  facts?: JobFacts & Pick<Job, 'files'>;
  folders?: Omit<JobFolders, 'fetch'>;
  hasTools?: boolean;
}

/** What the thread may have the worker do for it. */
export type WorkerCalls = JobContext & Pick<Job, 'askPerson'> & Partial<Tools & Pick<JobFolders, 'fetch'>>;

export type ThreadEnd =
  { type: 'result'; result: HandlerResult } | { type: 'fault'; fault: Fault; usage?: Usage; detail?: string };

export type FromThread =
  | ThreadEnd
  | { type: 'call'; id: number; name: keyof WorkerCalls; input: unknown; maxWaitMs?: number }
  | { type: 'cancel'; id: number }
  | { type: 'progress'; event: unknown };

export type CallReturn = {
  type: 'return';
  id: number;
  value?: unknown;
  error?: { code?: string; message: string };
};

export type ToThread = { type: 'abort' } | CallReturn;
