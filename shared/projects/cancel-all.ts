import type { RuntimeWork } from '../jobs/runtime-work.js';
import { resumableStops } from '../plans/standing.js';
import { ProjectExecutor } from './executor.js';

const unended = `
  SELECT id FROM projects WHERE runtime_id = $1 AND (stop_reason IS NULL OR stop_reason = ANY($2))`;

/** For a runtime that is being deleted: each requester gets a receipt, and keeps the ledger to read. */
export async function cancelProjectsOf(work: RuntimeWork): Promise<void> {
  const rows = await work.tx.query<{ id: string }>(unended, [work.runtime.id, resumableStops]);
  for (const job of await work.load(rows.map(({ id }) => id)))
    await ProjectExecutor.change(work, job, (executor) => executor.stop('cancelled'));
}
