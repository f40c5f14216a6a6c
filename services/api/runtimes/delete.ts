import { cancelProjectsOf } from '../../../shared/projects/cancel-all.js';
import { reviewQuestionsTo } from '../../../shared/questions/reviews.js';
import { lockRoomsOf } from '../../../shared/rooms/lock.js';
import type { Call } from '../call.js';
import { withRuntimeId } from './find.js';

export async function deleteRuntime(call: Call, id: string): Promise<void> {
  await withRuntimeId(call, id, async (work) => {
    const { tx } = work;
    const { agentId } = work.runtime;
    const asking = await tx.query<{ id: string }>(
      `SELECT id FROM jobs WHERE runtime_id = $1 AND state IN ('running', 'suspended')`,
      [id],
    );
    await cancelProjectsOf(work);
    tx.allowBulk();
    await tx.query('DELETE FROM runtimes WHERE id = $1', [id]);
    await lockRoomsOf(tx, agentId);
    work.settle({
      cancelledJobIds: asking.map((job) => job.id),
      doneWith: await reviewQuestionsTo(tx, agentId),
    });
    // Its workers learn of it from their next call.
    for (const topic of [`wake:${id}`, `check:${id}`, `identity:${agentId}`] as const)
      tx.notify('tm_api', topic);
  });
  await call.queue.delete(id);
}
