import { limits } from '../../../shared/contract/limits.js';
import type { AttemptReport, JobRecord } from '../../../shared/contract/schemas/job-records.js';
import { type JobSpend, spendOf } from '../../../shared/jobs/job-spend.js';
import { toUsd } from '../../../shared/runtimes/money.js';
import type { Operations } from '../call.js';
import { senderOf } from '../identities/sender.js';
import { agentIdsInView } from './find.js';

interface AttemptRow {
  claimedAt: string;
  endedAt: string | null;
  lapsed: boolean;
  report: AttemptReport | null;
}

interface Row extends Pick<
  JobRecord,
  'messageId' | 'conversationId' | 'runtime' | 'agent' | 'sender' | 'kind' | 'state' | 'closed' | 'lastError'
> {
  projectId: string | null;
  spend: JobSpend;
  latestFirst: AttemptRow[];
  updatedAt: Date;
}

const ofMessage = `
  SELECT j.message_id, j.room_id AS conversation_id, json_build_object('id', r.id, 'name', r.name) AS runtime,
    ${senderOf('r.agent_id')} AS agent, ${senderOf('j.sender_id')} AS sender, j.kind, j.state, j.last_error, j.updated_at,
    (SELECT open FROM members WHERE room_id = j.room_id AND identity_id = r.agent_id) IS NOT true AS closed,
    (SELECT id FROM projects WHERE id = j.id) AS project_id, ${spendOf('SELECT j.calls, j.usage')} AS spend,
    ARRAY(
      SELECT json_build_object('claimedAt', claimed_at, 'endedAt', ended_at, 'report', report,
        'lapsed', ended_at IS NOT NULL AND finish_digest IS NULL)
      FROM attempts WHERE job_id = j.id ORDER BY version DESC LIMIT ${limits.pageItems}) AS latest_first
  FROM jobs j CROSS JOIN LATERAL (SELECT id, name, agent_id FROM runtimes WHERE id = j.runtime_id OFFSET 0) r
  WHERE j.message_id = $1 AND r.agent_id = ANY($2) ORDER BY j.position`;

export const jobRecordOperations = {
  async 'jobs.ofMessage'({ messageId }, call) {
    const rows = await call.db.query<Row>(ofMessage, [messageId, await agentIdsInView(call)]);
    return rows.filter(({ closed, agent }) => !closed || agent.id !== call.caller.id).map(toRecord);
  },
} satisfies Partial<Operations>;

function toRecord({ spend, latestFirst, projectId, ...row }: Row): JobRecord {
  // Attempts that call no handler are not among the calls.
  const first = Math.max(spend.calls - latestFirst.length, 0) + 1;
  const attempts = latestFirst.toReversed().map(({ claimedAt, endedAt, lapsed, report }, index) => ({
    number: first + index,
    startedAt: new Date(claimedAt).toISOString(),
    ...(endedAt && { endedAt: new Date(endedAt).toISOString() }),
    ...(lapsed ? { end: 'lapsed' as const } : report),
    // An error may quote the message.
    ...(row.closed && { error: undefined }),
  }));
  return {
    ...row,
    projectId: projectId ?? undefined,
    calls: spend.calls,
    attempts,
    inputTokens: spend.inputTokens,
    outputTokens: spend.outputTokens,
    costUsd: toUsd(spend.costMicros),
    unpriced: spend.calls - spend.priced,
    lastError: row.closed ? null : row.lastError,
    updatedAt: row.updatedAt.toISOString(),
  };
}
