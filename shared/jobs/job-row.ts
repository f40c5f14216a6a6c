import type { JobKind, JobState } from '../contract/schemas/jobs.js';
import type { QuestionReason } from '../contract/schemas/questions.js';
import type { Queryable, Transaction } from '../db/database.js';
import { type StoredMessage, storedMessage } from '../messages/stored.js';
import type { EndState } from '../questions/outcome.js';
import { type TriggerFacts, accessibleTo } from '../runtimes/triggers.js';

export interface ReportedUsage {
  modelCalls: number;
  inputTokens: number;
  outputTokens: number;
  costMicros: number;
  /** Calls whose cost is known. Usage that an earlier release stored lacks it. */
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
  deadline: Date | null;
  kind: JobKind;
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

/** A job with what must be checked again before it runs or finishes. */
export interface LoadedJob extends JobRow, TriggerFacts {
  runtimeId: string;
  message: StoredMessage;
  replyRoomId: string;
  replyThreadId: string;
  /** It was woken from a project's turn, so it replies to a request that only the receipt may answer. */
  reportsOnProject: boolean;
  /** Another runtime may have a job for the same message. */
  shared: boolean;
  /** Also `cancelled` when the job's project is. */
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
  ...changing,
};

const columns = Object.keys(all);

/** Carries those columns of some jobs as JSON: `from` reads in `$1` what `encode` wrote. */
function records(types: Record<string, string>) {
  const fields = Object.keys(types).map(
    (column) =>
      [
        column,
        column.replace(/_(\w)/g, (_, letter: string) => letter.toUpperCase()) as keyof JobRow,
      ] as const,
  );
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

const loading = (ids: string) => `
  SELECT ${jobColumns}, j.runtime_id, ${storedMessage} AS message, room.kind AS room_kind, reply.room_id AS reply_room_id,
    CASE WHEN j.reply_to = j.message_id THEN m.thread_id ELSE (SELECT thread_id FROM messages WHERE id = j.reply_to) END
      AS reply_thread_id,
    j.reply_to <> j.message_id AS started_here,
    CASE WHEN j.reply_to = j.message_id THEN false ELSE EXISTS (
      SELECT FROM projects WHERE message_id = j.reply_to AND state <> 'unplanned' OFFSET 0) END AS reports_on_project,
    coalesce(cardinality(m.mentions), 0) > 1
      OR (SELECT count(*) FROM runtimes WHERE agent_id = r.agent_id) > 1 AS shared,
    CASE WHEN j.kind IN ('plan', 'task') AND (SELECT stop_reason FROM projects WHERE id = j.id) = 'cancelled' THEN 'cancelled'
      ELSE (SELECT state FROM questions WHERE message_id = j.message_id) END AS question_state,
    ${accessibleTo('r.agent_id')} AND (reply.room_id = j.room_id
      OR EXISTS (SELECT FROM members WHERE room_id = reply.room_id AND identity_id = r.agent_id AND open)) AS accessible
  FROM jobs j
  CROSS JOIN LATERAL (SELECT * FROM messages WHERE id = j.message_id OFFSET 0) m
  CROSS JOIN LATERAL (
    SELECT CASE WHEN j.reply_to = j.message_id THEN m.room_id ELSE (SELECT room_id FROM messages WHERE id = j.reply_to) END AS room_id
    OFFSET 0) reply
  CROSS JOIN LATERAL (SELECT kind FROM rooms WHERE id = j.room_id OFFSET 0) room
  CROSS JOIN LATERAL (SELECT agent_id FROM runtimes WHERE id = j.runtime_id OFFSET 0) r
  WHERE j.id = ANY(${ids})`;

const load = loading('$1');

const loadLeased = loading(
  `ARRAY(
  SELECT (SELECT job_id FROM attempts WHERE runtime_id = $1 AND version = wanted) FROM unnest($2::bigint[]) wanted)`,
);

const insert = `INSERT INTO jobs (${columns.join(', ')}, runtime_id, updated_at) SELECT *, $2, $3 FROM ${newJobs.from}`;

const update = `
  UPDATE jobs j SET ${Object.keys(changing)
    .map((column) => `${column} = given.${column}`)
    .join(', ')}, updated_at = $2
  FROM ${changes.from} WHERE j.id = given.id`;

export async function loadJobs(db: Queryable, ids: string[]): Promise<LoadedJob[]> {
  return ids.length > 0 ? db.query<LoadedJob>(load, [ids]) : [];
}

/** The jobs of those versions of a runtime's lease. */
export async function loadLeasedJobs(
  db: Queryable,
  runtimeId: string,
  versions: string[],
): Promise<LoadedJob[]> {
  return versions.length > 0 ? db.query<LoadedJob>(loadLeased, [runtimeId, versions]) : [];
}

export function insertJobs(tx: Transaction, runtimeId: string, jobs: JobRow[], now: Date): void {
  if (jobs.length > 0) tx.write(insert, [newJobs.encode(jobs), runtimeId, now]);
}

export function updateJobs(tx: Transaction, jobs: JobRow[], now: Date): void {
  if (jobs.length > 0) tx.write(update, [changes.encode(jobs), now]);
}

/** A running job's own state changes only when its attempt ends. */
export function isCancelled(job?: LoadedJob): boolean {
  return job?.state === 'cancelled' || job?.questionState === 'cancelled';
}

export function jobKeyOf(runtimeId: string, { messageId }: Pick<JobRow, 'messageId'>): string {
  return `${runtimeId}:${messageId}`;
}

/** The SQL for what a chain's jobs have used. Its first jobs are found by their message, the rest by an index of their own. */
export const jobsOfChain = (chainId: string) => `
  SELECT calls, excused, usage FROM jobs WHERE message_id = ${chainId} AND chain_id = message_id
  UNION ALL SELECT calls, excused, usage FROM jobs WHERE chain_id = ${chainId} AND chain_id <> message_id`;
