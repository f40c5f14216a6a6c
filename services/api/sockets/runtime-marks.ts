// A notification for each job would slow every agent for the sake of the few that somebody watches.
// So a sweep compares the runtimes of those few with what it saw last.
import type { Queryable } from '../../../shared/db/database.js';
import { connectedWorkers } from '../signals/presence.js';

const marks = `
  SELECT agent.id, (
    SELECT md5(coalesce(json_agg(json_build_array(r.id, r.job_counts, r.last_lease, r.pause, r.hold, ${connectedWorkers})
      ORDER BY r.id)::text, ''))
    FROM runtimes r WHERE r.agent_id = ANY(agent.id || ARRAY(SELECT id FROM identities WHERE owner_id = agent.id))) AS mark
  FROM unnest($1::uuid[]) AS agent(id)`;

/** For each agent or owner, a text that changes when its runtimes' jobs, holds or workers do. */
export async function readRuntimeMarks(db: Queryable, agentIds: string[]): Promise<Map<string, string>> {
  const rows = await db.query<{ id: string; mark: string }>(marks, [[...new Set(agentIds)]]);
  return new Map(rows.map(({ id, mark }) => [id, mark]));
}
