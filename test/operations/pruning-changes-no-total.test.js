import { expect } from 'chai';
import { prune } from '#dist/services/dispatcher/prune.js';
import { Database } from '#dist/shared/db/database.js';
import { useServer } from '../support/server.js';
import { until } from '../support/waiting.js';
import { uppercase } from './site.js';

const dayMs = 86_400_000;

describe('pruning', () => {
  const server = useServer();
  const count = async (rows) => (await server.sql(`SELECT count(*)::int AS n FROM ${rows}`))[0].n;

  it('takes old attempts in batches, changes no total, and runs nothing again', async () => {
    const { me, bot } = await server.pair();
    const worker = await server.worker(bot, uppercase);
    const old = await me.ask('Bot', 'old');
    await server.sql(`
      INSERT INTO attempts SELECT runtime_id, n, owner, job_id, claimed_at, expires_at, 0, 0, ended_at
      FROM attempts, generate_series(2, 3000) n; UPDATE runtimes SET last_lease = 3000`);
    await server.advanceClock(8 * dayMs);
    await me.ask('Bot', 'recent');
    const [stats, log] = [await bot.runtimes.stats('assistant'), await bot.runtimes.log('assistant')];

    const db = new Database({ url: server.databaseUrl, name: 'test', poolSize: 1, preparedStatements: true });
    await prune(db, 168).finally(() => db.close());
    expect(await count('attempts')).to.equal(1001);
    await server.start('dispatcher');
    await until(async () => (await count('attempts')) === 1);

    expect([await count('sender_calls'), await count('pgboss.job')]).to.deep.equal([1, 0]);
    expect(await bot.runtimes.stats('assistant')).to.deep.equal(stats);
    expect(await bot.runtimes.log('assistant')).to.deep.equal(log);
    expect(await me.status(old.messageId)).to.include({ reply: 'OLD' });
    await me.ask('Bot', 'next');
    expect(worker.events.named('claimed')).to.have.lengthOf(3);
  });
});
