import { TmError } from '../../../shared/contract/errors.js';
import { type JobRow, jobColumns } from '../../../shared/jobs/job-row.js';
import { reapLapsedLeases } from '../../../shared/jobs/lapsed-leases.js';
import { reviveJob } from '../../../shared/jobs/transitions.js';
import { type Operations, done } from '../call.js';
import { deleteRuntime } from './delete.js';
import { findRuntime, withRuntime } from './find.js';

const reviveBatch = 500;

const deadLetter = `SELECT ${jobColumns}, position FROM jobs j WHERE runtime_id = $1 AND message_id = $2 AND state = 'dead_letter'`;

const deadLettersAfter = `
  SELECT ${jobColumns}, position FROM jobs j WHERE runtime_id = $1 AND state = 'dead_letter' AND position > $2
  ORDER BY position LIMIT ${reviveBatch}`;

const lapseLeases =
  'UPDATE attempts SET expires_at = $3 WHERE runtime_id = $1 AND ended_at IS NULL AND holder = $2';

export const manageOperations = {
  async 'runtimes.delete'({ runtime }, call) {
    await deleteRuntime(call, (await findRuntime(call, runtime)).id);
    return done;
  },

  'runtimes.release': ({ runtime, workerId }, call) =>
    withRuntime(call, runtime, async (work) => {
      const worker = [work.runtime.id, workerId];
      await work.tx.query(lapseLeases, [...worker, work.now]);
      await reapLapsedLeases(work);
      await work.tx.query('DELETE FROM workers WHERE runtime_id = $1 AND id = $2', worker);
      return done;
    }),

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
