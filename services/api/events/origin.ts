import type { Payload } from '../../../shared/contract/schemas/messages.js';
import { type JobSource, isCancelled, loadJobs } from '../../../shared/jobs/job-row.js';
import { type Lineage, lineageUnder } from '../../../shared/messages/lineage.js';

/**
 * What makes an event wake the runtime of the job that caused it. It is empty for a job that is gone,
 * cancelled or somebody else's: the event is then posted all the same, since nobody could send it again.
 */
export async function tieToJob(
  source: JobSource,
  agentId: string,
  chain: string | undefined,
): Promise<{ lineage?: Lineage; origin?: Payload['origin'] }> {
  const [job] = await loadJobs(source, chain === undefined ? [] : [chain]);
  if (!job || isCancelled(job)) return {};
  const own = await source.db.query('SELECT FROM runtimes WHERE id = $1 AND agent_id = $2', [
    job.runtimeId,
    agentId,
  ]);
  if (own.length === 0) return {};
  return {
    lineage: lineageUnder(job, { hops: 0 }),
    origin: { conversationId: job.replyRoomId, messageId: job.replyTo },
  };
}
