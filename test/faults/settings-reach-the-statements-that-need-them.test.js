import { expect } from 'chai';
import { Database } from '#dist/shared/db/database.js';
import { useSite } from '../operations/site.js';
import { startPooler } from '../support/pooler.js';
import { query } from '../support/postgres.js';
import { needProgram } from '../support/programs.js';
import { refusal, until } from '../support/waiting.js';

const search = `EXPLAIN SELECT FROM words WHERE tags @> ARRAY[7]`;
const byKey = 'EXPLAIN SELECT * FROM tiny WHERE id = 1';
const planOf = async (rows) => JSON.stringify(await rows);

for (const way of ['on a direct connection', 'behind PgBouncer']) {
  describe(`the database's settings, ${way}`, () => {
    const site = useSite();
    let direct, url, db;

    before(async function () {
      url = direct = await site.emptyDatabase();
      await query(
        direct,
        `CREATE TABLE tiny (id int PRIMARY KEY, n int); INSERT INTO tiny VALUES (1, 0);
         CREATE TABLE words AS SELECT ARRAY[n] AS tags FROM generate_series(1, 20000) n;
         CREATE INDEX ON words USING gin (tags); ANALYZE`,
      );
      if (way === 'behind PgBouncer') {
        const pooler = await startPooler(needProgram(this, 'pgbouncer'), direct, site.home);
        site.atEnd(pooler.stop);
        ({ url } = pooler);
      }
      db = new Database({
        url,
        name: 'test',
        poolSize: 1,
        preparedStatements: url === direct,
        timeoutMs: 1500,
      });
      site.atEnd(() => db.close());
    });

    it('pin a statement to its index, and leave one that is planned by cost alone', async () => {
      const plansOn = (target) =>
        Promise.all(
          [
            target.query(byKey),
            target.queryByCost(byKey),
            target.queryByCost(search),
            target.query(byKey),
          ].map(planOf),
        );
      for (const plans of [await plansOn(db), await db.transaction(plansOn)]) {
        expect(plans[0]).to.include('Index Scan').and.equal(plans[3]);
        expect(plans[1]).to.include('Seq Scan');
        expect(plans[2]).to.include('Bitmap Index Scan').and.not.include('10000000000');
      }
    });

    it("are not left on the connection for the pooler's next client", async () => {
      await db.query('SELECT');
      const shown = `SELECT current_setting('enable_seqscan') AS scans, current_setting('statement_timeout') AS bound`;
      expect(await query(url, shown)).to.deep.equal([{ scans: 'on', bound: '0' }]);
    });

    it('end a statement that runs too long, unless it is bulk work', async () => {
      const error = await refusal(db.query('SELECT pg_sleep(60)'), 'unavailable');
      expect(error.cause.code).to.equal('57014');
      await db.transaction((tx) => (tx.allowBulk(), tx.query('SELECT pg_sleep(3.2)')));
      await refusal(db.query('SELECT pg_sleep(3.2)'), 'unavailable');
    });

    it('free the locks of a transaction that nobody goes on with', async () => {
      const open = `SELECT FROM pg_stat_activity WHERE datname = current_database() AND state = 'idle in transaction'`;
      const abandoned = db.transaction(async (tx) => {
        await tx.query('UPDATE tiny SET n = 1');
        const { timeout } = (
          await tx.query(`SELECT current_setting('idle_in_transaction_session_timeout') AS timeout`)
        )[0];
        expect(timeout).to.equal('1500ms');
        await until(async () => (await query(direct, open)).length === 0);
      });
      await refusal(abandoned, 'unavailable');
      expect(await db.query('SELECT n FROM tiny')).to.deep.equal([{ n: 0 }]);
    });

    it('report the first failure of a pipeline, and commit none of it', async () => {
      const failing = db.transaction(async (tx) => {
        tx.write('UPDATE tiny SET n = 2', []);
        tx.write('INSERT INTO tiny VALUES (1)', []);
        await tx.query('SELECT');
      });
      await refusal(failing, '23505');
      await refusal(db.query('INSERT INTO tiny VALUES (1)'), '23505');
      expect(await db.query('SELECT n FROM tiny')).to.deep.equal([{ n: 0 }]);
    });
  });
}
