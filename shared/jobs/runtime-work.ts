// Everything that touches a runtime's jobs runs under that runtime's lock, and holds no other
// runtime's. It decides first and writes at the end, so that the remaining locks (rooms, then
// questions) are always taken in one order, however many jobs a transaction carries.
import { type Sql, combine } from '../db/combine.js';
import type { Database, Transaction } from '../db/database.js';
import { type Draft, postMessages } from '../messages/post.js';
import { earliest } from '../async/time.js';
import { type QuestionChanges, mergeChanges } from '../questions/settle.js';
import type { NewTicket, Queue, Ticket } from '../queue/queue.js';
import { type OwnerNews, type PauseCause, newsOfPause } from '../runtimes/episodes.js';
import { standingGrant } from '../runtimes/grant.js';
import { type Pass, lockRuntime, lockRuntimeFor } from '../runtimes/lock.js';
import { ownerEvents } from '../runtimes/owner-events.js';
import { type Pause, type RuntimeRow, countJobs, isPaused } from '../runtimes/runtime-row.js';
import { type FetchedTicket, fetchTickets } from './fetch-tickets.js';
import type { KindOfJob, KindTable } from './job-kind.js';
import { type JobRow, type LoadedJob, insertingJobs, loadJobs, updatingJobs } from './job-row.js';

const saveRuntime = `
  UPDATE runtimes SET pause = $2, current_grant = $3, hold = $4, due_at = $5, next_priority = $6, last_lease = $7,
    job_counts = $8, start_faults = $9, episodes = $10
  WHERE id = $1`;

const nothing: Sql = { text: 'SELECT', values: [] };

// Any later commit that does wait takes this one to disk with it.
const skipFlush: Sql = { text: `SELECT set_config('synchronous_commit', 'off', true)`, values: [] };

interface SaveOptions {
  alongside?: Record<string, Sql | undefined>;
  /** Then the commit need not wait for the disk, if it holds nothing that an asker could see and would miss. */
  isRedoneAfterCrash?: boolean;
}

function changingFields(runtime: RuntimeRow): unknown[] {
  const { id, pause, grant, hold, dueAt, nextPriority, lastLease, jobCounts, startFaults, episodes } =
    runtime;
  return [id, pause, grant, hold, dueAt, nextPriority, lastLease, jobCounts, startFaults, episodes];
}

export type JobKind = KindOfJob<RuntimeWork>;
export type JobKinds = KindTable<RuntimeWork>;

/** What a service works on jobs with. */
export interface JobStore {
  db: Database;
  queue: Queue;
  kinds: JobKinds;
}

export class RuntimeWork {
  readonly kinds: JobKinds;
  readonly #queue: Queue;
  readonly #loaded = new Map<string, LoadedJob>();
  readonly #added = new Set<JobRow>();
  readonly #changed = new Map<string, JobRow>();
  readonly #droppedTicketIds: string[] = [];
  readonly #newTickets = new Map<string, NewTicket>();
  readonly #drafts: Draft[] = [];
  readonly #news: OwnerNews[] = [];
  readonly #questions: QuestionChanges[] = [];
  readonly #scoped = new Map<object, object>();
  readonly #asLocked: string;
  readonly #runningWhenLocked: number;
  #offered = false;
  #needsDispatcher = false;

  private constructor(
    readonly tx: Transaction,
    { queue, kinds }: JobStore,
    readonly runtime: RuntimeRow,
    readonly now: Date,
  ) {
    this.kinds = kinds;
    this.#queue = queue;
    this.#asLocked = JSON.stringify(changingFields(runtime));
    this.#runningWhenLocked = countJobs(runtime, 'running');
  }

  /** Nothing if there is no such runtime, or if it is not that agent's. */
  static async lock(
    tx: Transaction,
    store: JobStore,
    runtimeId: string,
    agentId?: string,
  ): Promise<RuntimeWork | undefined> {
    const row = await lockRuntime(tx, runtimeId, agentId);
    return row && new RuntimeWork(tx, store, row, row.now);
  }

  /** The same for a service's pass, unless another of its replicas is at that runtime and so leaves nothing to add. */
  static async lockFor(
    service: Pass,
    tx: Transaction,
    store: JobStore,
    runtimeId: string,
  ): Promise<RuntimeWork | 'busy' | undefined> {
    const row = await lockRuntimeFor(service, tx, runtimeId);
    return typeof row === 'object' ? new RuntimeWork(tx, store, row, row.now) : row;
  }

  /** Each job is one object for the whole transaction, so it shows the changes that are not written yet. */
  async load(ids: string[]): Promise<LoadedJob[]> {
    const unique = [...new Set(ids)];
    const missing = unique.filter((id) => !this.#loaded.has(id));
    if (missing.length > 0)
      for (const job of await loadJobs({ db: this.tx, kinds: this.kinds }, missing)) this.keep(job);
    return unique.flatMap((id) => this.#loaded.get(id) ?? []);
  }

  /** Saves `load` from reading a job that has been read since the lock was taken. Returns its one object. */
  keep(job: LoadedJob): LoadedJob {
    if (!this.#loaded.has(job.id)) this.#loaded.set(job.id, job);
    return this.#loaded.get(job.id) as LoadedJob;
  }

  /** The jobs read so far. A statement would see them as they were before this transaction. */
  get loaded(): LoadedJob[] {
    return [...this.#loaded.values()];
  }

  /** This transaction's one instance of the class, in which a kind of job keeps what it has read. */
  scoped<Kept extends object>(Class: new () => Kept): Kept {
    if (!this.#scoped.has(Class)) this.#scoped.set(Class, new Class());
    return this.#scoped.get(Class) as Kept;
  }

  add(job: JobRow): void {
    this.#added.add(job);
  }

  /** Has the job written as it is at the end, and those who wait for it told. */
  touch(job: JobRow): void {
    if (this.#added.has(job)) return;
    this.#changed.set(job.id, job);
    this.tx.notify('tm_api', `question:${job.messageId}`);
    this.tx.notify('tm_api', `identity:${job.senderId}`);
  }

  /** Whether that stored job has been touched, or with none given, any. */
  hasTouched(job?: Pick<JobRow, 'id'>): boolean {
    return job ? this.#changed.has(job.id) : this.#changed.size > 0;
  }

  post(...drafts: Draft[]): void {
    this.#drafts.push(...drafts);
  }

  tellOwner(...news: OwnerNews[]): void {
    this.#news.push(...news);
  }

  settle(changes: QuestionChanges): void {
    this.#questions.push(changes);
  }

  issueTicket(ticket: NewTicket): void {
    this.#newTickets.set(ticket.id, ticket);
    if (!ticket.startAt) this.offer();
  }

  dropTicket(id: string): void {
    if (!this.#newTickets.delete(id)) this.#droppedTicketIds.push(id);
  }

  /** Those that this transaction has issued are among them, so a job that goes back keeps its place. */
  async fetchTickets(count: number, ignoredSenders: string[]): Promise<FetchedTicket[]> {
    const sending = await this.#sendingTickets();
    if (sending) this.tx.write(sending.text, sending.values);
    return fetchTickets(
      this.tx,
      { queue: this.#queue, kinds: this.kinds },
      this.runtime.id,
      count,
      ignoredSenders,
    );
  }

  /** Whether a fetch that was made before now has missed some. */
  get hasUnsentTickets(): boolean {
    return this.#newTickets.size > 0;
  }

  /** Resolves to when it is due again, or to nothing if it is not there to be retried. */
  retryTicket(ticket: Ticket): Promise<Date | undefined> {
    return this.#queue.retry(this.tx, this.runtime.id, ticket);
  }

  /** A job is ready, so workers are woken if there is room for it. */
  offer(): void {
    this.#offered = true;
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
  pause(pause: Pause, cause: PauseCause, { messageId }: Pick<JobRow, 'messageId'>): void {
    const { runtime, now } = this;
    const end = ({ until }: Pause) => (until === undefined ? Infinity : Date.parse(until));
    if (!isPaused(runtime.pause, now) || end(pause) >= end(runtime.pause))
      runtime.pause = { ...pause, messageId };
    this.tellOwner(...newsOfPause(runtime, { kind: 'paused', cause, pause, messageId }, now));
    this.voidGrant();
    this.tx.notify('tm_api', `identity:${runtime.agentId}`);
  }

  /** Has the dispatcher look now, not at its next sweep. */
  callDispatcher(): void {
    this.lowerDueAt(this.now);
    this.#needsDispatcher = true;
  }

  /**
   * Writes what was decided, and tells whoever must act on it. Call it once, last. `alongside` are
   * the caller's own writes to rows that the runtime's lock guards.
   */
  async save({ alongside, isRedoneAfterCrash = false }: SaveOptions = {}): Promise<void> {
    const { tx, runtime, now } = this;
    this.#announce();
    if (this.#news.length > 0) this.post(...(await ownerEvents(tx, runtime, this.#news)));
    const fields = changingFields(runtime);
    const writes = {
      ...alongside,
      saved_runtime:
        JSON.stringify(fields) === this.#asLocked ? undefined : { text: saveRuntime, values: fields },
      added_jobs: insertingJobs(runtime.id, [...this.#added], now),
      changed_jobs: updatingJobs([...this.#changed.values()], now),
      dropped_tickets: this.#queue.dropping(runtime.id, this.#droppedTicketIds),
      sent_tickets: await this.#sendingTickets(),
    };
    const isUnseen = this.#changed.size + this.#drafts.length + this.#questions.length === 0;
    const all = combine(writes, isRedoneAfterCrash && isUnseen ? skipFlush : nothing);
    if (all !== nothing) tx.write(all.text, all.values);
    await postMessages(tx, this.#drafts, mergeChanges(this.#questions));
  }

  #sendingTickets(): Promise<Sql | undefined> {
    const tickets = [...this.#newTickets.values()];
    this.#newTickets.clear();
    return this.#queue.sending(this.runtime.id, tickets);
  }

  #announce(): void {
    const { tx, runtime } = this;
    const running = countJobs(runtime, 'running');
    const grant = standingGrant(runtime.grant, this.now);
    const mayStartMore =
      (this.#offered || running < this.#runningWhenLocked) && countJobs(runtime, 'queued') > 0;
    // While a grant stands, workers are woken with no hop through the dispatcher.
    if (mayStartMore && grant && running < grant.leases) tx.notify('tm_api', `wake:${runtime.id}`);
    // The dispatcher raises `dueAt` last, so it is never called for what it has just seen.
    const due = runtime.dueAt !== null && runtime.dueAt <= this.now;
    if (due && (this.#needsDispatcher || (mayStartMore && !grant))) tx.notify('tm_dispatcher', runtime.id);
  }
}
