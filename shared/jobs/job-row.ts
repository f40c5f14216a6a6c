import type { JobState } from '../contract/schemas/jobs.js';
import type { QuestionReason } from '../contract/schemas/questions.js';
import type { Sql } from '../db/combine.js';
import type { Queryable } from '../db/database.js';
import { type StoredMessage, storedMessage } from '../messages/stored.js';
import type { EndState } from '../questions/outcome.js';
import { type TriggerFacts, accessibleTo } from '../runtimes/triggers.js';

export interface ReportedUsage {
  modelCalls: number;
  inputTokens: number;
  outputTokens: number;
  costMicros: number;
  /** Calls that reported usage, and those that reported a cost. Usage that an earlier release stored lacks both. */
  reported?: number;
  priced?: number;
}

/** The columns of `jobs`; the migration says what they mean. */
export interface JobRow {
  id: string;
  messageId: string;
  roomId: string;
  senderId: string;
  replyTo: string;
  chainId: string;
  rootJobId: string | null;
  deadline: Date | null;
  /** Its name in the table of kinds. */
  kind: string;
  state: JobState;
  step: number;
  attempt: number;
  failures: number;
  calls: number;
  excused: number;
  startPauses: number;
  priority: number;
  ticketId: string | null;
  ticketRetry: number;
  readyAt: Date;
  deferred: boolean;
  lastError: string | null;
  endReason: QuestionReason | null;
  asked: { to: string; messageId: string }[] | null;
  handlerState: string | null;
  usage: ReportedUsage | null;
}

/** A job, and whether its room and its sender are still open to the agent. */
export type ReachableJob = JobRow & Pick<TriggerFacts, 'accessible'>;

/** A job with what must be checked again before it runs or finishes. */
export interface LoadedJob extends JobRow, TriggerFacts {
  runtimeId: string;
  message: StoredMessage;
  replyRoomId: string;
  replyThreadId: string;
  /** It was woken by what another job began, and only that job may answer the message which it replies to. */
  onlyInforms: boolean;
  /** The agent's identity has answered its question from outside any job, and the job has not run since. */
  answeredByHand: boolean;
  /** Another runtime may have a job for the same message. */
  shared: boolean;
  /** Also `cancelled` when its message has been erased, or the job's kind says so. */
  questionState: EndState | 'open' | null;
}

/** The columns that change, with their types. */
const changing = {
  chain_id: 'uuid',
  deadline: 'timestamptz',
  kind: 'text',
  state: 'text',
  step: 'int',
  attempt: 'int',
  failures: 'int',
  calls: 'int',
  excused: 'int',
  start_pauses: 'int',
  priority: 'int',
  ticket_id: 'uuid',
  ticket_retry: 'int',
  ready_at: 'timestamptz',
  deferred: 'boolean',
  last_error: 'text',
  end_reason: 'text',
  asked: 'jsonb',
  handler_state: 'text',
  usage: 'jsonb',
};
const all = {
  id: 'uuid',
  message_id: 'uuid',
  room_id: 'uuid',
  sender_id: 'uuid',
  reply_to: 'uuid',
  root_job_id: 'uuid',
  ...changing,
};

const columns = Object.keys(all);

const fieldOf = (column: string) =>
  column.replace(/_(\w)/g, (_, letter: string) => letter.toUpperCase()) as keyof JobRow;

/** Carries those columns of some jobs as JSON: `from` reads in `$1` what `encode` wrote. */
function records(types: Record<string, string>) {
  const fields = Object.keys(types).map((column) => [column, fieldOf(column)] as const);
  const toRecord = (job: JobRow) => {
    const record: Record<string, unknown> = {};
    // What is left out is read as null.
    for (const [column, field] of fields) if (job[field] !== null) record[column] = job[field];
    return record;
  };
  return {
    from: `json_to_recordset($1) AS given(${Object.entries(types)
      .map((entry) => entry.join(' '))
      .join(', ')})`,
    encode: (jobs: JobRow[]) => JSON.stringify(jobs.map(toRecord)),
  };
}

const newJobs = records(all);
const changes = records({ id: all.id, ...changing });

export const jobColumns = columns.map((column) => `j.${column}`).join(', ');

/** What a kind of job adds to the statement that loads jobs. Both are SQL conditions. */
export interface KindConditions {
  /** The job of this kind named `j` is cancelled, though its question is not. */
  cancelledWhen?: string;
  /** Only a job of this kind may answer the message with that id, so other jobs' replies to it merely inform. */
  answersAlone?(messageId: string): string;
}

const anyOf = (conditions: string[]) => [...new Set(conditions)].join(' OR ') || 'false';

export function jobSelector(kinds: [name: string, kind: KindConditions][]): (which: string) => string {
  const cancelled = kinds.flatMap(([name, { cancelledWhen }]) =>
    cancelledWhen ? `(j.kind = '${name}' AND ${cancelledWhen})` : [],
  );
  const reserved = kinds.flatMap(([, kind]) => kind.answersAlone?.('j.reply_to') ?? []);
  const ofReplyTo = (column: string) =>
    `CASE WHEN j.reply_to = j.message_id THEN m.${column} ELSE (SELECT ${column} FROM messages WHERE id = j.reply_to) END`;
  const select = `
    SELECT ${columns.map((column) => `j.${column} AS "${fieldOf(column)}"`).join(', ')},
      j.runtime_id AS "runtimeId", ${storedMessage} AS message, room.kind AS "roomKind", reply.room_id AS "replyRoomId",
      ${ofReplyTo('thread_id')} AS "replyThreadId", j.reply_to <> j.message_id AS "startedHere",
      CASE WHEN j.reply_to = j.message_id THEN false ELSE ${anyOf(reserved)} END AS "onlyInforms",
      coalesce(cardinality(m.mentions), 0) > 1
        OR (SELECT count(*) FROM runtimes WHERE agent_id = r.agent_id) > 1 AS shared,
      CASE WHEN m.erased_at IS NOT NULL OR ${anyOf(cancelled)} THEN 'cancelled' ELSE q.state END AS "questionState",
      coalesce(q.answered_by_hand = r.agent_id AND (j.calls = 0 OR q.ended_at > coalesce(j.ran_at, j.updated_at)), false) AS "answeredByHand",
      ${accessibleTo('r.agent_id')} AND (reply.room_id = j.room_id
        OR EXISTS (SELECT FROM members WHERE room_id = reply.room_id AND identity_id = r.agent_id AND open)) AS accessible
    FROM jobs j
    CROSS JOIN LATERAL (SELECT * FROM messages WHERE id = j.message_id OFFSET 0) m
    CROSS JOIN LATERAL (SELECT ${ofReplyTo('room_id')} AS room_id OFFSET 0) reply
    CROSS JOIN LATERAL (SELECT kind FROM rooms WHERE id = j.room_id OFFSET 0) room
    CROSS JOIN LATERAL (SELECT agent_id FROM runtimes WHERE id = j.runtime_id OFFSET 0) r
    LEFT JOIN LATERAL (SELECT state, answered_by_hand, ended_at FROM questions WHERE message_id = j.message_id OFFSET 0) q ON true`;
  // As one value, which costs the driver far less than forty columns.
  return (which) => `SELECT row_to_json(loaded) AS job FROM (${select} WHERE ${which} OFFSET 0) loaded`;
}

/** Where jobs are read from. */
export interface JobSource {
  db: Queryable;
  kinds: { selectJobs(which: string): string };
}

const insert = `INSERT INTO jobs (${columns.join(', ')}, runtime_id, updated_at) SELECT *, $2, $3 FROM ${newJobs.from}`;

const update = `
  UPDATE jobs j SET ${Object.keys(changing)
    .map((column) => `${column} = given.${column}`)
    .join(', ')}, updated_at = $2,
    ran_at = CASE WHEN j.state IN ('running', 'dead_letter') THEN $2 ELSE j.ran_at END
  FROM ${changes.from} WHERE j.id = given.id`;

/** A row of `selectJobs`, or of an outer join with it. */
export interface SelectedJob {
  job: LoadedJob | null;
}

export function jobsIn(rows: SelectedJob[]): LoadedJob[] {
  const jobs = rows.flatMap(({ job }) => job ?? []);
  for (const job of jobs) {
    // JSON has brought the times as text.
    job.readyAt = new Date(job.readyAt);
    job.deadline &&= new Date(job.deadline);
  }
  return jobs;
}

export async function loadJobs({ db, kinds }: JobSource, ids: string[]): Promise<LoadedJob[]> {
  return ids.length > 0 ? jobsIn(await db.query<SelectedJob>(kinds.selectJobs('j.id = ANY($1)'), [ids])) : [];
}

export function insertingJobs(runtimeId: string, jobs: JobRow[], now: Date): Sql | undefined {
  return jobs.length > 0 ? { text: insert, values: [newJobs.encode(jobs), runtimeId, now] } : undefined;
}

export function updatingJobs(jobs: JobRow[], now: Date): Sql | undefined {
  return jobs.length > 0 ? { text: update, values: [changes.encode(jobs), now] } : undefined;
}

/** A running job's own state changes only when its attempt ends. */
export function isCancelled(job?: LoadedJob): boolean {
  return job?.state === 'cancelled' || job?.questionState === 'cancelled';
}

export function jobKeyOf(runtimeId: string, { messageId }: Pick<JobRow, 'messageId'>): string {
  return `${runtimeId}:${messageId}`;
}
