import { Logger, run, runMigrations } from 'graphile-worker';
import { insertQuestions, poolSize, withPeerDatabase } from './peer-database.js';

const logger = new Logger(() => () => {});

const storeOne = `
  WITH question AS (${insertQuestions}) SELECT graphile_worker.add_job('answer', to_json(question)) FROM question`;

const storeMany = `
  WITH question AS (${insertQuestions})
  SELECT count(*) FROM graphile_worker.add_jobs(ARRAY(
    SELECT ('answer', to_json(question), NULL, NULL, NULL, NULL, NULL, NULL)::graphile_worker.job_spec FROM question))`;

/** What its performance guide uses. */
export const batching = { localQueue: { size: 500 }, completeJobBatchDelay: 0, failJobBatchDelay: 0 };

export function withGraphileWorker(work, settings = {}) {
  return withPeerDatabase(async ({ url, pool, answer, sql }) => {
    await runMigrations({ connectionString: url, logger });
    return work({
      sql,
      send: () => pool.query({ name: 'question', text: storeOne, values: [1] }),
      async stock(count) {
        await pool.query(storeMany, [count]);
        // Its prepared fetch is otherwise planned for an empty table.
        await pool.query('ANALYZE graphile_worker._private_jobs');
      },
      async serve(handlers, tally) {
        const runner = await run({
          logger,
          noHandleSignals: true,
          taskList: { answer: (question) => answer([question], tally) },
          preset: {
            worker: { connectionString: url, concurrentJobs: handlers, maxPoolSize: poolSize, ...settings },
          },
        });
        return () => runner.stop();
      },
    });
  });
}
