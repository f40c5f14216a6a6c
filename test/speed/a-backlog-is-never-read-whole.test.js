import { expect } from 'chai';
import { pairWithRuntime, rowsRead, storeQuestions, untilScanned } from '../support/backlog.js';
import { useServer } from '../support/server.js';

describe('statements that were planned on empty tables', () => {
  const server = useServer({ sweepMs: 1000 });
  const [backlog, jobs] = [5000, 150];

  it('read a few rows for each job, however long the queue and the history have grown', async () => {
    const pair = await pairWithRuntime(server);
    const call = (name, input) => pair.bot.connection.call(name, { runtimeId: pair.runtimeId, ...input });
    async function answer(count) {
      for (let done = 0; done < count; done++) {
        const { job } = await call('jobs.claim', { waitMs: 30_000 });
        await call('jobs.finish', {
          lease: job.lease,
          outcome: { type: 'result', result: { reply: 'Yes' } },
        });
      }
    }
    await server.sql('ALTER TABLE pgboss.job_common SET (autovacuum_enabled = false)');
    await server.sql('VACUUM ANALYZE');
    await storeQuestions(server, pair, 1);
    await answer(1);
    await storeQuestions(server, pair, backlog);
    await untilScanned(server);
    await answer(jobs);

    const read = await rowsRead(server);
    // The scan and pg-boss's upkeep each pass over the backlog, but no job may.
    for (const table of ['job_common', 'jobs', 'messages', 'questions'])
      expect(read[table], table).to.be.within(jobs, 20 * backlog);
    expect(read.attempts).to.be.within(jobs, 20 * jobs);
  });
});
