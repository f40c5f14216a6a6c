import type { Queryable } from '../../../shared/db/database.js';
import type { Hub } from './hub.js';

const claimable = `
  SELECT id FROM runtimes r WHERE due_at IS NOT NULL
    AND (current_grant ->> 'until')::timestamptz > (SELECT tm_now())
    AND coalesce((job_counts ->> 'running')::int, 0) < (current_grant ->> 'leases')::int
    AND (SELECT ready_at FROM jobs WHERE runtime_id = r.id AND state = 'queued' ORDER BY ready_at LIMIT 1) <= (SELECT tm_now())`;

/** Stands in for each `wake` notification that was lost. */
export async function sweepForWork({ db, hub }: { db: Queryable; hub: Hub }): Promise<void> {
  for (const { id } of await db.query<{ id: string }>(claimable)) hub.publish(`wake:${id}`);
}
