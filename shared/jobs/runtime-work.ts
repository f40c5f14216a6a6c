// Everything that touches a runtime's jobs runs under that runtime's lock, and holds no other
// runtime's. It decides first and writes at the end, so that the remaining locks (rooms, then
// questions) are always taken in one order, however many jobs a transaction carries.
import type { Transaction } from '../db/database.js';
import { type Draft, postMessages } from '../messages/post.js';
import { earliest } from '../platform/time.js';
import { endedProjectJobs, followEndedJobs } from '../projects/ended-jobs.js';
import type { QuestionChanges } from '../questions/settle.js';
import type { NewTicket, Queue } from '../queue/queue.js';
import { standingGrant } from '../runtimes/grant.js';
import {
  type Pause,
  type RuntimeRow,
  countJobs,
  isPaused,
  runtimeColumns,
  withPolicyDefaults,
} from '../runtimes/runtime-row.js';
import { type JobRow, type LoadedJob, insertJobs, loadJobs, updateJobs } from './job-row.js';

// The clock is read outside the locking query, and so after any wait for the lock.
const lock = `
  WITH locked AS MATERIALIZED (
    SELECT ${runtimeColumns} FROM runtimes r WHERE r.id = $1 AND r.agent_id = coalesce($2, r.agent_id) FOR NO KEY UPDATE)
  SELECT *, tm_now() AS now FROM locked`;

const saveRuntime = `
  UPDATE runtimes SET pause = $2, current_grant = $3, hold = $4, due_at = $5, next_priority = $6, last_lease = $7,
    job_counts = $8, start_faults = $9
  WHERE id = $1`;

function changingFields(runtime: RuntimeRow): unknown[] {
  const { id, pause, grant, hold, dueAt, nextPriority, lastLease, jobCounts, startFaults } = runtime;
  return [id, pause, grant, hold, dueAt, nextPriority, lastLease, jobCounts, startFaults];
}

export class RuntimeWork {
  readonly added = new Set<JobRow>();
  readonly changed = new Map<string, JobRow>();
  readonly droppedTicketIds: string[] = [];
  readonly newTickets = new Map<string, NewTicket>();
  readonly drafts: Draft[] = [];
  readonly questions: Required<Omit<QuestionChanges, 'answers'>> = {
    ends: [],
    doneWith: [],
    cancelledJobIds: [],
    reopened: [],
    takenAsWanted: [],
  };
  /** A job has become ready. */
  offered = false;
  /** The dispatcher should look now, not at its next sweep. */
  needsDispatcher = false;
  readonly #asLocked: string;
  readonly #runningWhenLocked: number;
  readonly #loaded = new Map<string, LoadedJob>();

  private constructor(
    readonly tx: Transaction,
    readonly queue: Queue,
    readonly runtime: RuntimeRow,
    readonly now: Date,
  ) {
    this.#asLocked = JSON.stringify(changingFields(runtime));
    this.#runningWhenLocked = countJobs(runtime, 'running');
  }

  /** Nothing if there is no such runtime, or if it is not that agent's. */
  static async lock(
    tx: Transaction,
    queue: Queue,
    runtimeId: string,
    agentId?: string,
  ): Promise<RuntimeWork | undefined> {
    const [row] = await tx.query<RuntimeRow & { now: Date }>(lock, [runtimeId, agentId]);
    return row && new RuntimeWork(tx, queue, withPolicyDefaults(row), row.now);
  }

  /** Each job is one object for the whole transaction, so it shows the changes that are not written yet. */
  async load(ids: string[]): Promise<LoadedJob[]> {
    const unique = [...new Set(ids)];
    const missing = unique.filter((id) => !this.#loaded.has(id));
    if (missing.length > 0) this.keep(await loadJobs(this.tx, missing));
    return unique.flatMap((id) => this.#loaded.get(id) ?? []);
  }

  /** Saves `load` from reading jobs that have been read since the lock was taken. */
  keep(jobs: LoadedJob[]): void {
    for (const job of jobs) this.#loaded.set(job.id, job);
  }

  lowerDueAt(time: Date): void {
    this.runtime.dueAt = earliest(this.runtime.dueAt, time);
  }

  /** Ends the grant, so that no claim is made on terms that no longer hold. */
  voidGrant(): void {
    this.runtime.grant = null;
    this.runtime.hold = null;
    this.callDispatcher();
  }

  /** Of two pauses the longer stands. */
  pause(pause: Pause): void {
    const { runtime, now } = this;
    const end = ({ until }: Pause) => (until === undefined ? Infinity : Date.parse(until));
    if (!isPaused(runtime.pause, now) || end(pause) >= end(runtime.pause)) runtime.pause = pause;
    this.voidGrant();
    this.tx.notify('tm_api', `identity:${runtime.agentId}`);
  }

  callDispatcher(): void {
    this.lowerDueAt(this.now);
    this.needsDispatcher = true;
  }

  /** Lets this transaction's own fetch see the new tickets, which would otherwise be sent by `save`. */
  sendTickets(): Promise<void> {
    const tickets = [...this.newTickets.values()];
    this.newTickets.clear();
    return this.queue.send(this.tx, this.runtime.id, tickets);
  }

  /** Writes what was decided, and tells whoever must act on it. Call it once, last. */
  async save(): Promise<void> {
    const { tx, queue, runtime, now } = this;
    const endedTurns = endedProjectJobs(this);
    if (endedTurns.length > 0) await followEndedJobs(this, endedTurns);
    this.#announce();
    const fields = changingFields(runtime);
    if (JSON.stringify(fields) !== this.#asLocked) tx.write(saveRuntime, fields);
    insertJobs(tx, runtime.id, [...this.added], now);
    updateJobs(tx, [...this.changed.values()], now);
    queue.drop(tx, runtime.id, this.droppedTicketIds);
    await this.sendTickets();
    await postMessages(tx, this.drafts, this.questions);
  }

  /** Whether it has done nothing that an asker could have seen, and would miss after a crash. */
  get isUnseen(): boolean {
    return this.changed.size + this.drafts.length + Object.values(this.questions).flat().length === 0;
  }

  #announce(): void {
    const { tx, runtime } = this;
    const running = countJobs(runtime, 'running');
    const grant = standingGrant(runtime.grant, this.now);
    const mayStartMore =
      (this.offered || running < this.#runningWhenLocked) && countJobs(runtime, 'queued') > 0;
    // While a grant stands, workers are woken with no hop through the dispatcher.
    if (mayStartMore && grant && running < grant.leases) tx.notify('tm_api', `wake:${runtime.id}`);
    // The dispatcher raises `dueAt` last, so it is never called for what it has just seen.
    const due = runtime.dueAt !== null && runtime.dueAt <= this.now;
    if (due && (this.needsDispatcher || (mayStartMore && !grant))) tx.notify('tm_dispatcher', runtime.id);
  }
}
