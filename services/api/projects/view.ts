// Projects as the members of their rooms see them.
import { NIL } from 'uuid';
import { TmError } from '../../../shared/contract/errors.js';
import { writeReceipt } from '../../../shared/plans/receipt.js';
import { isAtRest } from '../../../shared/plans/standing.js';
import { isUuid } from '../../../shared/contract/references.js';
import type { Sender } from '../../../shared/contract/schemas/identities.js';
import type { CheckRun } from '../../../shared/contract/schemas/plans.js';
import type { Project, ProjectSummary, ProjectTurn } from '../../../shared/contract/schemas/projects.js';
import {
  type ProjectRow,
  type TaskRow,
  identityJson,
  projectColumns,
  tasksJson,
} from '../../../shared/projects/ledger.js';
import { spendOf } from '../../../shared/projects/notices.js';
import { resolveRoom } from '../../../shared/rooms/resolve.js';
import type { Call, Operations } from '../call.js';
import { holdUntil } from '../signals/hold.js';

type SummaryRow = ProjectRow & Pick<ProjectSummary, 'progress'> & { agent: Sender };

const summaryColumns = `${projectColumns}, ${identityJson('p.agent_id')} AS agent, (
  SELECT json_strip_nulls(json_build_object('total', count(*), 'done', count(*) FILTER (WHERE status = 'done'),
    'verified', count(*) FILTER (WHERE verified), 'dropped', count(*) FILTER (WHERE status = 'dropped'),
    'regressed', nullif(count(*) FILTER (WHERE status = 'done' AND check_name IS NOT NULL AND NOT verified), 0)))
  FROM tasks WHERE project_id = p.id) AS progress`;

const inOpenRoom = '(SELECT open FROM members WHERE room_id = p.room_id AND identity_id = $1)';

const reading = (which: string) =>
  `SELECT ${summaryColumns}, ${tasksJson} AS tasks FROM projects p WHERE ${which} AND ${inOpenRoom}`;
const byId = reading('p.id = $2');
const byShortId = reading('right(p.id::text, 8) = $2');

// What intake took for work is no project until it has a plan.
const listing = (projects: string, id: string) => `
  SELECT ${summaryColumns} FROM (
    SELECT p.* FROM ${projects} AND ${id} > $2 AND (p.origin <> 'intake' OR p.state <> 'planning') AND ${inOpenRoom}
    ORDER BY ${id} LIMIT $3) p
  ORDER BY p.id`;
const listOfRoom = listing('projects p WHERE p.room_id = $4', 'p.id');
const listOfAll = listing(
  `project_readers mine CROSS JOIN LATERAL (SELECT * FROM projects WHERE id = mine.project_id OFFSET 0) p
   WHERE mine.identity_id = $1`,
  'mine.project_id',
);

const listOfMessage = `
  SELECT ${summaryColumns} FROM projects p
  WHERE p.message_id = $4 AND (p.id > $2 AND coalesce(p.room_id = $5, true)) IS TRUE AND ${inOpenRoom} ORDER BY p.id LIMIT $3`;

const turns = `
  SELECT number, position, step, outcome, failure, check_run AS "check", ended_at FROM project_turns
  WHERE project_id = $1 AND number > $2 ORDER BY number LIMIT $3`;

export const viewOperations = {
  async 'projects.list'({ room, messageId, after = NIL, limit }, { db, caller }) {
    const roomId = room && (await resolveRoom(db, caller.id, room)).id;
    const values = [caller.id, after, limit];
    if (messageId)
      return (await db.query<SummaryRow>(listOfMessage, [...values, messageId, roomId])).map(toSummary);
    const rows = await (roomId
      ? db.query<SummaryRow>(listOfRoom, [...values, roomId])
      : db.query<SummaryRow>(listOfAll, values));
    return rows.map(toSummary);
  },

  async 'projects.get'({ project: reference, waitMs }, call) {
    const project = await viewProject(call, reference);
    if (waitMs === 0 || isAtRest(project)) return project;
    const look = () => viewProject(call, project.id);
    return holdUntil(call, { topics: [`question:${project.messageId}`], waitMs, look, isNews: isAtRest });
  },

  async 'projects.receipt'({ project: reference }, call) {
    const project = await viewProject(call, reference);
    return { ...project, text: writeReceipt(project) };
  },

  async 'projects.turns'({ project: reference, after, limit }, call) {
    const { id, agentId } = await findProject(call, reference);
    const rows = await call.db.query<Omit<ProjectTurn, 'endedAt'> & { endedAt: Date }>(turns, [
      id,
      after,
      limit,
    ]);
    return rows.map((turn) => ({
      ...turn,
      check: checkAsSeen(turn.check, agentId === call.caller.id),
      endedAt: turn.endedAt.toISOString(),
    }));
  },
} satisfies Partial<Operations>;

export async function findProject({ db, caller }: Call, reference: string) {
  const statement = isUuid(reference) ? byId : byShortId;
  const [row, ...others] = await db.query<SummaryRow & { tasks: TaskRow[] }>(statement, [
    caller.id,
    reference,
  ]);
  if (!row)
    throw new TmError(
      'project_not_found',
      `No room of yours has a project ${reference}. "tm projects list" shows them.`,
    );
  if (others.length > 0)
    throw new TmError(
      'invalid_request',
      `Several projects end in ${reference}. Give the whole id from "tm projects list --json".`,
    );
  return row;
}

export async function viewProject(call: Call, reference: string): Promise<Project> {
  const row = await findProject(call, reference);
  const tasks = row.tasks.map(({ failureDetail, ...task }) => ({
    ...task,
    lastCheck: checkAsSeen(task.lastCheck, row.agentId === call.caller.id),
  }));
  const staleChecks = row.proof?.stale?.length ? row.proof.stale : undefined;
  return {
    ...toSummary(row),
    tasks,
    refused: row.refused,
    ...(staleChecks && { staleChecks }),
    ...(row.changes && { changes: row.changes.work }),
  };
}

/** A check's output may hold anything that is on the operator's machine. */
function checkAsSeen(check: CheckRun | null, byAgent: boolean): CheckRun | null {
  return check && !byAgent ? { ...check, tail: undefined } : check;
}

function toSummary(row: SummaryRow): ProjectSummary {
  const { id, title, state, stopReason, planFailure, version, messageId, requester, agent, turns, progress } =
    row;
  return {
    id,
    title,
    state: state === 'active' && !row.approved ? 'awaiting_approval' : state,
    stopReason,
    planFailure,
    version,
    conversationId: row.roomId,
    messageId,
    requester,
    agent,
    turns,
    progress,
    spend: spendOf(row),
    createdAt: row.createdAt.toISOString(),
    updatedAt: row.updatedAt.toISOString(),
  };
}
