import { PgBoss } from 'pg-boss';
import { insertQuestions, poolSize, withPeerDatabase } from './peer-database.js';

const queue = 'questions';

/** With LISTEN/NOTIFY on, and no pause between one fetch and the next. */
export function withPgBoss(work, { batchSize }) {
  return withPeerDatabase(async ({ url, pool, answer, sql }) => {
    const boss = new PgBoss({ connectionString: url, max: poolSize, useListenNotify: true });
    await boss.start();
    await boss.createQueue(queue, { notify: true });

    async function store(count) {
      const client = await pool.connect();
      await client.query('BEGIN');
      const { rows } = await client.query({ name: 'questions', text: insertQuestions, values: [count] });
      const db = { executeSql: (text, values) => client.query(text, values) };
      await boss.insert(
        queue,
        rows.map((data) => ({ data })),
        { db },
      );
      await client.query('COMMIT');
      client.release();
    }

    async function serve(handlers, tally) {
      const start = async () => {
        const id = await boss.work(queue, { batchSize }, async (jobs) => {
          await answer(
            jobs.map(({ data }) => data),
            tally,
          );
          // Its own burst mode needs a batch, or statistics that are up to a minute old.
          boss.notifyWorker(id);
        });
      };
      await Promise.all(Array.from({ length: handlers }, start));
      return () => boss.offWork(queue, { wait: true });
    }

    async function stock(count) {
      await store(count);
      await pool.query('ANALYZE pgboss.job_common');
    }

    try {
      return await work({ stock, send: () => store(1), serve, sql });
    } finally {
      await boss.stop();
    }
  });
}
