import { readFileSync } from 'node:fs';
import { expect } from 'chai';
import pg from 'pg';
import { PgBoss } from 'pg-boss';
import { textsOf } from '../support/by-hand.js';
import { query } from '../support/postgres.js';
import { TestServer } from '../support/server.js';
import { until } from '../support/waiting.js';
import { tokenOf } from './reading.js';

const read = (file) => readFileSync(new URL(`dumps/${file}`, import.meta.url), 'utf8');
const { time, seen } = JSON.parse(read('004.json'));
const [yearly, single] = seen.schedules;

describe('the schedules of release 0.1.0', () => {
  let server, me;
  beforeEach(async () => {
    server = await new TestServer().open([]);
    await query(server.databaseUrl, read('004.sql'));
    await server.start('api');
    await server.setClock(time);
    me = server.client(tokenOf('Me'));
  });
  afterEach(() => server.close());

  const startDispatchers = () => Promise.all([server.start('dispatcher'), server.start('dispatcher')]);
  const keptByPgBoss = () =>
    server.sql(`SELECT FROM pgboss.schedule UNION ALL SELECT FROM pgboss.job WHERE name = 'schedules'`);

  /** Schedules go out in the order of their times, so all that is due comes before a new one. */
  async function sentSoFar() {
    const { id } = await me.schedules.add('Bot', 'Last', { inMs: 0 });
    await until(async () => (await me.schedules.list()).every((schedule) => schedule.id !== id));
    const texts = textsOf(await me.getHistory('Bot', { limit: 100 }));
    return texts.filter((text) => text === yearly.text || text === single.text);
  }

  /** What that release's cron does when a run is due. */
  async function addTicket() {
    const boss = new PgBoss({ connectionString: server.databaseUrl, schedule: false, supervise: false });
    await boss.start();
    return boss.send('schedules', { scheduleId: yearly.id }).finally(() => boss.stop());
  }

  it('keep their times, send once at each, and leave nothing that its dispatchers would send', async () => {
    await startDispatchers();
    await until(async () => (await keptByPgBoss()).length === 0);
    expect(await me.schedules.list()).to.deep.equal(seen.schedules);
    expect(await sentSoFar()).to.deep.equal([]);
    await server.setClock(yearly.nextAt);
    expect(await sentSoFar()).to.deep.equal([yearly.text]);
    await server.setClock(single.nextAt);
    expect(await sentSoFar()).to.deep.equal([yearly.text, yearly.text, single.text]);
  });

  it('send once for a run that fell due during the upgrade', async () => {
    await server.setClock(yearly.nextAt);
    await addTicket();
    await startDispatchers();
    await until(async () => (await keptByPgBoss()).length === 0);
    expect(await sentSoFar()).to.deep.equal([yearly.text]);
  });

  it('leave a run to the old dispatcher that has begun it', async () => {
    await server.setClock(yearly.nextAt);
    const old = new pg.Client(server.databaseUrl);
    await old.connect();
    try {
      await old.query('BEGIN');
      await old.query('DELETE FROM pgboss.job WHERE id = $1', [await addTicket()]);
      await server.start('dispatcher');
      const waiting = 'SELECT FROM pg_stat_activity WHERE $1 = ANY(pg_blocking_pids(pid))';
      await until(async () => (await server.sql(waiting, [old.processID])).length > 0);
      await old.query('UPDATE schedules SET last_run_at = tm_now() WHERE id = $1', [yearly.id]);
      await old.query('COMMIT');
    } finally {
      await old.end();
    }
    await until(async () => (await keptByPgBoss()).length === 0);
    expect(await sentSoFar()).to.deep.equal([]);
    expect((await me.schedules.list())[0].nextAt).to.equal('2028-01-01T06:00:00.000Z');
  });

  it('can be removed before a dispatcher has seen them', async () => {
    for (const { id } of seen.schedules) await me.schedules.remove(id);
    expect(await keptByPgBoss()).to.deep.equal([]);
  });

  it('hold up no other if their zone is no longer known, and say so', async () => {
    await server.sql(`UPDATE schedules SET time_zone = 'Europe/Atlantis' WHERE cron IS NOT NULL`);
    await startDispatchers();
    await until(async () => (await server.sql('SELECT FROM schedules WHERE last_error IS NOT NULL')).length);
    expect(await sentSoFar()).to.deep.equal([]);
    expect((await me.schedules.list())[0].lastError).to.match(/Europe\/Atlantis is unknown/);
  });
});
