// A project's rows. The migration says what the columns mean.
import type { Recorded } from '../changes/rules.js';
import { recordedJson, writeRecorded } from '../changes/store.js';
import type { Sender } from '../contract/schemas/identities.js';
import type { ProjectTurn, StopReason, Task } from '../contract/schemas/projects.js';
import type { Refusal } from '../contract/schemas/results.js';
import type { Queryable, Transaction } from '../db/database.js';
import { type JobSpend, spendBelowJob } from '../jobs/job-spend.js';
import type { Proof } from './proof.js';

export interface TaskRow extends Task {
  failureDetail: string | null;
}

export interface ProjectRow {
  id: string;
  runtimeId: string | null;
  roomId: string;
  messageId: string;
  requester: Sender;
  agentId: string;
  origin: 'intake' | 'requester' | 'agent';
  title: string;
  state: 'planning' | 'active' | 'stopped' | 'rejected' | 'unplanned';
  stopReason: StopReason | null;
  planFailure: string | null;
  version: number;
  approved: boolean;
  parked: boolean;
  currentPosition: number | null;
  turns: number;
  runTurns: number;
  pulsed: number;
  spend: {
    calls: number;
    reported: number;
    inputTokens: number;
    outputTokens: number;
    costMicros: number | null;
    /** Calls whose cost is known. A spend that an earlier release stored lacks it. */
    priced?: number;
  };
  /** What the jobs that its turns led to have used. It is read from them, and never stored here. */
  delegated?: JobSpend;
  refused: Refusal[];
  proof: Proof | null;
  /** Its row of `changes`. */
  changes: Recorded | null;
  createdAt: Date;
  updatedAt: Date;
}

export const identityJson = (id: string) =>
  `(SELECT json_build_object('id', id, 'number', number, 'name', name) FROM identities WHERE id = ${id})`;

/** The SQL for a `ProjectRow`, given a row of `projects` named `p`. */
export const projectColumns = `
  p.id, p.runtime_id, p.room_id, p.message_id, ${identityJson('p.requester_id')} AS requester, p.agent_id, p.origin,
  p.title, p.state, p.stop_reason, p.plan_failure, p.version, p.approved, p.parked, p.current_position, p.turns,
  p.run_turns, p.pulsed, p.spend, ${spendBelowJob('p.id')} AS delegated, p.refused, p.proof, p.created_at, p.updated_at,
  ${recordedJson('p.id')} AS changes`;

/** The SQL for its `TaskRow`s, in plan order. */
export const tasksJson = `(
  SELECT coalesce(json_agg(t ORDER BY position), '[]') FROM (
    SELECT id, position, title, acceptance, priority, depends_on AS "dependsOn", check_name AS "check", status, verified,
      evidence, attempts, last_failure AS "lastFailure", failure_detail AS "failureDetail", last_check AS "lastCheck"
    FROM tasks WHERE project_id = p.id) t)`;

const writeProject = `
  INSERT INTO projects SELECT * FROM json_to_record($1) AS p(
    id uuid, "runtimeId" uuid, "roomId" uuid, "messageId" uuid, "requesterId" uuid, "agentId" uuid, origin text, title text,
    state text, "stopReason" text, "planFailure" text, version int, approved boolean, parked boolean, "currentPosition" int,
    turns int, "runTurns" int, pulsed int, spend jsonb, "createdAt" timestamptz, "updatedAt" timestamptz,
    refused jsonb, proof jsonb)
  ON CONFLICT (id) DO UPDATE SET ${replacing(`title state stop_reason plan_failure version approved parked
    current_position turns run_turns pulsed spend updated_at refused proof`)}`;

const writeTasks = `
  INSERT INTO tasks SELECT $1, * FROM json_to_recordset($2) AS t(
    position int, id uuid, title text, acceptance text, priority text, "dependsOn" int[], "check" text, status text,
    verified boolean, evidence text, attempts int, "lastFailure" text, "failureDetail" text, "lastCheck" jsonb)
  ON CONFLICT (project_id, position) DO UPDATE SET ${replacing(`title acceptance priority depends_on check_name status
    verified evidence attempts last_failure failure_detail last_check`)}`;

const writeTurns = `
  INSERT INTO project_turns SELECT $1, * FROM json_to_recordset($2) AS t(
    number int, position int, step int, outcome text, failure text, "check" jsonb, "endedAt" timestamptz)`;

function replacing(columns: string): string {
  return columns
    .split(/\s+/)
    .map((column) => `${column} = excluded.${column}`)
    .join(', ');
}

/** A project and its tasks, changed in memory under the runtime's lock and then saved. */
export class Ledger {
  readonly newTurns: ProjectTurn[] = [];
  /** Each row as it is stored, so that only what has changed is written. */
  readonly #stored = new Map<object, string>();

  constructor(
    readonly project: ProjectRow,
    readonly tasks: TaskRow[] = [],
  ) {}

  static async load(db: Queryable, id: string): Promise<Ledger | undefined> {
    const [row] = await db.query<ProjectRow & { tasks: TaskRow[] }>(
      `SELECT ${projectColumns}, ${tasksJson} AS tasks FROM projects p WHERE p.id = $1`,
      [id],
    );
    if (!row) return undefined;
    const { tasks, ...project } = row;
    const ledger = new Ledger(project, tasks);
    ledger.#markStored([project, project.changes ?? {}, ...tasks]);
    return ledger;
  }

  /** The task whose turn has begun and not ended. */
  get current(): TaskRow | undefined {
    return this.tasks[(this.project.currentPosition ?? 0) - 1];
  }

  save(tx: Transaction, now: Date): void {
    const { project } = this;
    const newTurns = this.newTurns.splice(0);
    const hasChanged = (row: object) => this.#stored.get(row) !== JSON.stringify(row);
    const tasks = this.tasks.filter(hasChanged);
    if (tasks.length === 0 && !hasChanged(project)) return;
    project.updatedAt = now;
    const { changes, runtimeId, ...row } = { ...project, requesterId: project.requester.id };
    if (changes && runtimeId && hasChanged(changes))
      writeRecorded(tx, { ...row, runtimeId, kind: 'project' }, changes, now);
    this.#markStored([project, changes ?? {}, ...tasks]);
    tx.write(writeProject, [JSON.stringify({ ...row, runtimeId })]);
    if (tasks.length > 0) tx.write(writeTasks, [project.id, JSON.stringify(tasks)]);
    if (newTurns.length > 0) tx.write(writeTurns, [project.id, JSON.stringify(newTurns)]);
    tx.notify('tm_api', `identity:${project.requester.id}`);
    tx.notify('tm_api', `identity:${project.agentId}`);
    tx.notify('tm_api', `question:${project.messageId}`);
  }

  #markStored(rows: object[]): void {
    for (const row of rows) this.#stored.set(row, JSON.stringify(row));
  }
}

export async function readChecks(db: Queryable, runtimeId: string): Promise<string[]> {
  const [runtime] = await db.query<{ checks: string[] }>('SELECT checks FROM runtimes WHERE id = $1', [
    runtimeId,
  ]);
  return runtime?.checks ?? [];
}
