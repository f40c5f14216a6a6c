import { limits } from '../contract/limits.js';
import { quote } from '../text/text.js';
import type { ReachableJob } from '../jobs/job-row.js';
import type { RuntimeWork } from '../jobs/runtime-work.js';
import { ProjectExecutor } from './executor.js';
import { Ledger, type ProjectRow } from './ledger.js';

/** A project that is yet to be planned, named for now by the start of its request. */
export function newProject(
  work: RuntimeWork,
  job: ReachableJob,
  { origin, requester, text }: Pick<ProjectRow, 'origin' | 'requester'> & { text: string },
): ProjectExecutor {
  job.kind = 'plan';
  const ledger = new Ledger({
    id: job.id,
    runtimeId: work.runtime.id,
    roomId: job.roomId,
    messageId: job.messageId,
    requester,
    agentId: work.runtime.agentId,
    origin,
    title: quote(text, limits.titleChars / 2).trim(),
    state: 'planning',
    stopReason: null,
    planFailure: null,
    version: 0,
    approved: false,
    parked: false,
    currentPosition: null,
    turns: 0,
    runTurns: 0,
    pulsed: 0,
    spend: { calls: 0, reported: 0, inputTokens: 0, outputTokens: 0, costMicros: null, priced: 0 },
    refused: [],
    proof: null,
    changes: null,
    createdAt: work.now,
    updatedAt: work.now,
  });
  return new ProjectExecutor(work, job, ledger);
}
