import { TmError } from '../contract/errors.js';
import { isRecord } from '../contract/is-record.js';
import type { JobState } from '../contract/schemas/jobs.js';
import { type Policy, activeWindow, policy as policySchema } from '../contract/schemas/policy.js';
import type { Grant, Hold } from './grant.js';

/** With `until` it ends by itself; without, only a person ends it. */
export interface Pause {
  until?: string;
  /** How long it was meant to last, in case the clock is set back. */
  forMs?: number;
  note?: string;
  /** The message that was being worked on, which `note` may quote. */
  messageId?: string;
}

/** Attempts in a row that ended with one fault before any model output. */
export interface StartFaults {
  fingerprint: string;
  /** One entry for each attempt. Empty once they have paused the runtime. */
  jobIds: string[];
}

/** What is under way that the agent's owner is told of once. */
export interface Episodes {
  /** By what was told of a ceiling: the day and the ceiling that it was told for. */
  budget?: Record<string, string>;
  /** `told` is the cause that was given last. */
  pause?: { since: string; told?: string };
  noWorker?: { since: string; told?: true };
}

export interface RuntimeRow {
  id: string;
  agentId: string;
  name: string;
  startFrom: 'beginning' | 'now';
  version: number;
  policy: Policy;
  pause: Pause | null;
  grant: Grant | null;
  hold: Hold | null;
  dueAt: Date | null;
  nextPriority: number;
  lastLease: string;
  jobCounts: Partial<Record<JobState, number>>;
  startFaults: StartFaults | null;
  episodes: Episodes | null;
  createdAt: Date;
}

export const runtimeColumns = `
  r.id, r.agent_id, r.name, r.start_from, r.version, r.policy, r.pause, r.current_grant AS "grant", r.hold,
  r.due_at, r.next_priority, r.last_lease, r.job_counts, r.start_faults, r.episodes, r.created_at`;

export const defaultPolicy = policySchema.parse({});

export const firstPriority = 2 ** 31 - 1;

// Field by field, since to check a time zone would load several megabytes of them.
const windowDefaults = Object.fromEntries(
  Object.entries(activeWindow.shape).map(([key, field]) => [key, field.safeParse(undefined).data]),
);

/** A stored policy lacks the keys that were added after it was written, at any depth. */
export function withPolicyDefaults<Row extends { policy: Policy }>(row: Row): Row {
  const policy = filledFrom(defaultPolicy, row.policy);
  const activeWindows = policy.activeWindows.map((window) => filledFrom(windowDefaults, window));
  return { ...row, policy: { ...policy, activeWindows } };
}

function filledFrom<Value>(defaults: unknown, stored: Value): Value {
  if (!isRecord(defaults) || !isRecord(stored)) return stored;
  const filled = { ...defaults };
  for (const [key, value] of Object.entries(stored)) filled[key] = filledFrom(defaults[key], value);
  return filled as Value;
}

export function countJobs({ jobCounts }: Pick<RuntimeRow, 'jobCounts'>, ...states: JobState[]): number {
  return states.reduce((sum, state) => sum + (jobCounts[state] ?? 0), 0);
}

export function isPaused(pause: Pause | null, now: Date): pause is Pause {
  return pause !== null && (pause.until === undefined || new Date(pause.until) > now);
}

export function runtimeNotFound(): TmError {
  return new TmError(
    'runtime_not_found',
    'You have no such runtime. "tm runtimes list" shows yours, and "tm worker run" makes one.',
  );
}
