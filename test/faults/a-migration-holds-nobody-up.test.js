import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { builtins } from '@terminal-message/sdk';
import { expect } from 'chai';
import pg from 'pg';
import { Database } from '#dist/shared/db/database.js';
import { migrate } from '#dist/shared/db/migrate.js';
import { tablesStayInUse } from '#dist/shared/db/migration-locks.js';
import { useCli } from '../support/cli.js';
import { TestServer } from '../support/server.js';
import { refusal, until } from '../support/waiting.js';

const released = fileURLToPath(import.meta.resolve('#dist/shared/db/migrations'));
const jobsThenRuntimes = (column) =>
  `ALTER TABLE jobs ADD ${column} int; SELECT pg_sleep(0.05); ALTER TABLE runtimes ADD ${column} int;`;

describe('a migration while the last release serves', () => {
  const cli = useCli();
  let server, me, folder, version, warnings;

  beforeEach(async () => {
    server = await new TestServer().open();
    const pair = await server.pair();
    ({ me } = pair);
    const policy = { concurrency: 4, maxCallsPerHour: 1_000_000 };
    for (let count = 0; count < 4; count++) await server.worker(pair.bot, { handler: builtins.echo, policy });
    folder = join(cli.home, 'migrations');
    cpSync(released, folder, { recursive: true });
    [{ version }] = await server.sql('SELECT max(version)::int AS version FROM schema_versions');
    warnings = [];
  });
  afterEach(() => server.close());

  const connect = (url = server.databaseUrl) =>
    new Database({ url, name: 'test', poolSize: 1, preparedStatements: true });
  const add = (script) => writeFileSync(join(folder, `${++version}.do.test.sql`), script);
  const apply = (patienceMs = 300_000) => {
    const log = { warn: (fields) => warnings.push(fields) };
    return migrate(
      { url: server.databaseUrl, preparedStatements: true, timeoutMs: 10_000, patienceMs, log, folder },
      async () => {},
    );
  };

  /** Runs `use` while a transaction of somebody else's stays open after `statement`. */
  async function behind(statement, use) {
    const other = new pg.Client({ connectionString: server.databaseUrl, application_name: 'report' });
    await other.connect();
    await other.query(`BEGIN; ${statement}`);
    return use().finally(() => other.end());
  }

  async function underLoad(work) {
    let asking = true;
    const askers = Array.from({ length: 8 }, async () => {
      while (asking) expect(await me.ask('Bot', 'Hello')).to.include({ state: 'answered' });
    });
    try {
      await work();
    } finally {
      asking = false;
      await Promise.all(askers);
    }
  }

  it('applies under load, though it takes its tables in the other order, and every question is answered', async () => {
    await underLoad(async () => {
      for (const column of ['one', 'two']) {
        add(jobsThenRuntimes(column));
        expect(await apply()).to.deep.equal({ from: version - 1, to: version });
      }
    });
    for (const name of ['api', 'scanner', 'dispatcher']) await server.stop(name);
    const counted = 'SELECT deadlocks::int FROM pg_stat_database WHERE datname = current_database()';
    expect(await server.sql(counted)).to.deep.equal([{ deadlocks: 0 }]);
  });

  it('lets questions pass while a long reader is in its way, names the reader, and applies after it', async () => {
    add(jobsThenRuntimes('added'));
    const { applying } = await behind('SELECT FROM jobs', async () => {
      const applying = apply();
      while (warnings.length === 0) expect(await me.ask('Bot', 'Hello')).to.include({ state: 'answered' });
      return { applying };
    });
    expect(warnings[0].holder.name).to.equal('report');
    expect(await applying).to.include({ to: version });
  });

  it('gives up on a reader that never ends, and names it', async () => {
    add(jobsThenRuntimes('added'));
    const { message } = await behind('SELECT FROM runtimes', () => refusal(apply(1000), 'unavailable'));
    expect(message)
      .to.include('"report"')
      .and.include(`stays at ${version - 1}`);
  });

  it('never names in its place a session that is caught between two transactions', async () => {
    const db = connect();
    const oldest = `SELECT application_name AS name FROM pg_stat_activity
      WHERE datname = current_database() ORDER BY xact_start LIMIT 1`;
    async function lookOften() {
      await until(async () => (await server.sql(oldest))[0].name === 'report');
      for (let look = 0; look < 200; look++)
        expect((await tablesStayInUse(db)).message).to.include('"report"');
    }
    await behind('SELECT FROM jobs', () => underLoad(lookOften)).finally(() => db.close());
  });

  it("names another user's reader, whose age it cannot see, unless one of its own user's is long", async () => {
    const user = `plain_${crypto.randomUUID().slice(0, 8)}`;
    await server.sql(`CREATE ROLE ${user} LOGIN`);
    const url = server.databaseUrl.replace(/\/\/\w+@/, `//${user}@`);
    const db = connect(url);
    const own = new pg.Client({ connectionString: url, application_name: 'own' });
    await own.connect();
    await behind('SELECT FROM jobs', async () => {
      await until(async () => (await tablesStayInUse(db)).message.includes('"report"'));
      await own.query('BEGIN; SELECT FROM pg_class; SELECT pg_sleep(1.1)');
      expect((await tablesStayInUse(db)).message).to.include('"own"');
    }).finally(() => Promise.all([own.end(), db.close()]));
  });

  it('says which fault stopped it, and changes nothing', async () => {
    add('ALTER TABLE jobs ADD added int;');
    add('ALTER TABLE missing ADD added int;');
    const { message } = await refusal(apply(), 'invalid_config');
    expect(message)
      .to.include('"missing" does not exist')
      .and.include(`stays at ${version - 2}`);
    await refusal(server.sql('SELECT added FROM jobs'), '42703');
  });

  it('builds an index while others write, once among replicas, and again after a build that failed', async () => {
    await Promise.all(['one', 'two'].map((text) => me.ask('Bot', text)));
    add('ALTER TABLE messages ADD added int DEFAULT 1;');
    add('-- For a test.\nCREATE UNIQUE INDEX CONCURRENTLY added_once\n  ON messages (added);\n');
    expect((await refusal(apply())).message).to.include(`stays at ${version - 1}`);
    await server.sql('ALTER TABLE messages ALTER added DROP DEFAULT; UPDATE messages SET added = NULL');

    const { applying } = await behind('LOCK messages IN ROW EXCLUSIVE MODE', async () => {
      const applying = Promise.all([apply(), apply()]);
      const waits = `SELECT FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND query LIKE '%CONCURRENTLY%added_once%'`;
      await until(async () => (await server.sql(waits)).length > 0);
      expect(await me.ask('Bot', 'meanwhile')).to.include({ state: 'answered' });
      return { applying };
    });
    expect((await applying).map(({ from }) => from)).to.have.members([version - 1, version]);
    const valid = `SELECT indisvalid FROM pg_index WHERE indexrelid = 'added_once'::regclass`;
    expect(await server.sql(valid)).to.deep.equal([{ indisvalid: true }]);
  });

  it('is not left waiting for its own lock by an index that it builds', async () => {
    // A build waits for each transaction that it finds in a statement. Of so many, some find the lock's.
    add('CREATE TABLE spare (n int);');
    add(
      Array.from({ length: 600 }, (_, n) => `CREATE INDEX CONCURRENTLY spare_${n} ON spare (n);`).join('\n'),
    );
    expect(await apply()).to.include({ to: version });
    const valid = `SELECT count(*)::int FROM pg_index WHERE indrelid = 'spare'::regclass AND indisvalid`;
    expect(await server.sql(valid)).to.deep.equal([{ count: 600 }]);
  });

  it('gives up on an index behind a reader that never ends, and names it', async () => {
    add('CREATE INDEX CONCURRENTLY added ON messages (seq);');
    const snapshot = 'SET TRANSACTION ISOLATION LEVEL REPEATABLE READ; SELECT count(*) FROM tokens';
    const { message } = await behind(snapshot, () => refusal(apply(1000), 'unavailable'));
    expect(message).to.include('"report"');
  });

  it('builds an index though a replica of the last release starts meanwhile, and queues for the lock', async () => {
    add('CREATE INDEX CONCURRENTLY added ON messages (seq);');
    const { applying, queueing } = await behind('LOCK messages IN ROW EXCLUSIVE MODE', async () => {
      const applying = apply();
      const waits = `SELECT FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND query LIKE 'CREATE%CONCURRENTLY added%'`;
      await until(async () => (await server.sql(waits)).length > 0);
      return { applying, queueing: await refusal(server.sql('SELECT pg_advisory_xact_lock(868601, 0)')) };
    });
    expect([(await applying).to, queueing.code]).to.eql([version, '57014']);
  });

  it('leaves no connection with a statement that can never run again', async () => {
    const db = connect();
    const read = () => db.transaction((tx) => tx.query('SELECT * FROM runtimes'));
    await read();
    add('ALTER TABLE runtimes ADD added int;');
    await apply();
    await refusal(read(), 'unavailable');
    expect((await read())[0]).to.include({ added: null });
    await db.close();
  });
});
