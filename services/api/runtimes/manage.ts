import { TmError } from '../../../shared/contract/errors.js';
import { type JobRow, jobColumns } from '../../../shared/jobs/job-row.js';
import { reapLapsedLeases } from '../../../shared/jobs/lapsed-leases.js';
import type { RuntimeWork } from '../../../shared/jobs/runtime-work.js';
import { reviveJob } from '../../../shared/jobs/transitions.js';
import { cancelProjectsOf } from '../../../shared/projects/cancel-all.js';
import { countJobs } from '../../../shared/runtimes/runtime-row.js';
import { type Call, type Operations, done } from '../call.js';
import { reviewQuestionsTo } from '../../../shared/questions/reviews.js';
import { lockRoomsOf } from '../../../shared/rooms/lock.js';
import { withRuntime } from './find.js';
import { viewRuntime } from './view.js';

const reviveBatch = 500;

const deadLetter = `SELECT ${jobColumns}, position FROM jobs j WHERE runtime_id = $1 AND message_id = $2 AND state = 'dead_letter'`;

const deadLettersAfter = `
  SELECT ${jobColumns}, position FROM jobs j WHERE runtime_id = $1 AND state = 'dead_letter' AND position > $2
  ORDER BY position LIMIT ${reviveBatch}`;

export const manageOperations = {
  'runtimes.configure': ({ runtime, version, policy }, call) =>
    changeTerms(call, runtime, async (work) => {
      const { id, name, version: current } = work.runtime;
      if (version !== current) {
        throw new TmError(
          'version_conflict',
          `The runtime is at version ${current}, not ${version}. See its policy with "tm runtimes inspect", then pass --version ${current}.`,
        );
      }
      await reapLapsedLeases(work);
      if (countJobs(work.runtime, 'running') > 0) {
        throw new TmError(
          'runtime_busy',
          `A handler is running. Pause first ("tm runtimes pause ${name}"), let it finish, then configure and resume.`,
        );
      }
      await work.tx.query('UPDATE runtimes SET policy = $2, version = version + 1 WHERE id = $1', [
        id,
        policy,
      ]);
    }),

  'runtimes.pause': ({ runtime }, call) =>
    changeTerms(call, runtime, (work) => void (work.runtime.pause = {})),

  'runtimes.resume': ({ runtime }, call) =>
    changeTerms(call, runtime, (work) => void (work.runtime.pause = null)),

  async 'runtimes.delete'({ runtime }, call) {
    const runtimeId = await withRuntime(call, runtime, async (work) => {
      const { tx } = work;
      const { id, agentId } = work.runtime;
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
      return id;
    });
    await call.queue.delete(runtimeId);
    return done;
  },

  async 'runtimes.retry'({ runtime, messageId }, call) {
    const revive = (statement: string, value: string) =>
      withRuntime(call, runtime, async (work) => {
        const jobs = await work.tx.query<JobRow & { position: string }>(statement, [work.runtime.id, value]);
        for (const job of jobs) reviveJob(work, job);
        return jobs;
      });
    if (messageId !== undefined) {
      if ((await revive(deadLetter, messageId)).length > 0) return { revived: 1 };
      throw new TmError(
        'dead_letter_not_found',
        'That message has no dead letter here. "tm runtimes log RUNTIME --state dead_letter" lists them.',
      );
    }
    for (let revived = 0, after = '0'; ;) {
      const jobs = await revive(deadLettersAfter, after);
      revived += jobs.length;
      if (jobs.length < reviveBatch) return { revived };
      after = jobs.at(-1)?.position ?? after;
    }
  },
} satisfies Partial<Operations>;

/** The grant is voided in the same transaction, so no claim is made on the old terms. */
async function changeTerms(
  call: Call,
  reference: string,
  change: (work: RuntimeWork) => void | Promise<void>,
) {
  const runtimeId = await withRuntime(call, reference, async (work) => {
    await change(work);
    work.voidGrant();
    work.tx.notify('tm_api', `identity:${call.caller.id}`);
    return work.runtime.id;
  });
  return viewRuntime(call.db, call.caller.id, runtimeId);
}
