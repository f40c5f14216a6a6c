// A check proves only the state that it ran on. These rules say which must run again before a run ends.
import type { CheckRun } from '../contract/schemas/plans.js';
import type { StopReason, Task } from '../contract/schemas/projects.js';
import { hasRegressed } from '../plans/standing.js';

export interface Proof {
  /** Names a state of the work. Whatever may change the work changes this. */
  state: string;
  /** The checks that have been run on that state. */
  checked: string[];
  /** Whether the worker can run checks with no call of its handler. */
  rechecks: boolean;
  /** Why the run ends, while it waits for its checks. */
  ending?: StopReason;
  /** Once the run has ended: the checks that were not run on its final state. */
  stale?: string[];
}

/** What is still known in `state`. */
export function proofIn(state: string, proof: Proof): Proof {
  return proof.state === state ? proof : { ...proof, state, checked: [] };
}

/** The checks that made a task done, and have not been run on the proof's state. */
export function dueChecks(tasks: Task[], { checked }: Proof): string[] {
  const passed = tasks.flatMap(({ status, check }) => (status === 'done' && check !== null ? check : []));
  return [...new Set(passed)].filter((name) => !checked.includes(name));
}

/** A run of a check speaks for every done task that names it. */
export function applyRun(tasks: Task[], proof: Proof, run: CheckRun): Proof {
  for (const task of tasks.filter(({ status, check }) => status === 'done' && check === run.name))
    Object.assign(task, { verified: run.exitCode === 0, lastCheck: run });
  return { ...proof, checked: [...new Set([...proof.checked, run.name])] };
}

export function finalReason(reason: StopReason, tasks: Task[]): StopReason {
  return tasks.some(hasRegressed) ? 'regressed' : reason;
}
