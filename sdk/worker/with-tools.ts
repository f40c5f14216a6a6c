import { toolsForJob } from '../exec/tools.js';
import type { Wrapper } from './wrapper.js';

/** Gives the job `exec` and `process`, if the local config offers them. */
export const withTools: Wrapper = (attempt, next) => {
  const { job, tools } = attempt;
  if (!tools) return next(attempt);
  // A trial has no chain. Nobody is told of its commands' exits, so any id will do.
  const chain = job.chain || job.runtimeId;
  return next({ ...attempt, job: { ...job, tools: toolsForJob(tools, { chain }, job.signal, job.cwd) } });
};
