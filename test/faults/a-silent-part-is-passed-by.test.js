// These wait out the bounds that the manual promises, at their default lengths, and so run side by side.
import { expect } from 'chai';
import pg from 'pg';
import { Database } from '#dist/shared/db/database.js';
import { uppercase, useSite } from '../operations/site.js';
import { ask } from '../support/by-hand.js';
import { Wire } from '../support/network.js';
import { startPooler } from '../support/pooler.js';
import { query } from '../support/postgres.js';
import { ProcessServer } from '../support/process-server.js';
import { needProgram } from '../support/programs.js';
import { TestServer } from '../support/server.js';
import { refusal, until } from '../support/waiting.js';
import { reportedFaults } from './signs.js';

describe('a part that goes silent', () => {
  const site = useSite();
  let claimSwallowed, apiFrozen, socketSwallowed, workerCutOff;

  async function open(Server, settings, services) {
    const server = await new Server({ sweepMs: 1000, ...settings }).open(services);
    site.atEnd(() => server.close());
    return server;
  }

  async function wireTo(url) {
    const wire = await Wire.to(url);
    site.atEnd(() => wire.close());
    return wire;
  }

  async function answerAfter(me, { messageId }, since) {
    return { ...(await me.wait(messageId, { timeoutMs: 60_000 })), seconds: (Date.now() - since) / 1000 };
  }

  async function swallowClaim() {
    const server = await open(TestServer, {}, ['scanner', 'dispatcher']);
    const wire = await wireTo(server.databaseUrl);
    // Unprepared, each statement's text is on the wire. The lock is taken, and its answer is lost.
    await server.start('api', { databaseUrl: wire.url, preparedStatements: false });
    const { me, bot } = await server.pair();
    const { events } = await server.worker(bot, uppercase);
    await me.ask('Bot', 'warm');
    const swallowed = wire.swallowAfter('pgboss.job');
    const sent = await ask(me, bot, 'late');
    await swallowed;
    const answer = await answerAfter(me, sent, Date.now());
    return { ...answer, events, faults: await reportedFaults(server) };
  }

  async function freezeApi(pgbouncer) {
    const server = await open(ProcessServer, { preparedStatements: false }, []);
    const pooler = await startPooler(pgbouncer, server.databaseUrl, site.home);
    site.atEnd(async () => (await server.stop('api', 'SIGKILL'), pooler.stop()));
    const pooled = { databaseUrl: pooler.url, listenDatabaseUrl: server.databaseUrl };
    await server.start('api', pooled);
    const [frozen] = await Promise.all(
      ['api', 'scanner', 'dispatcher'].map((name) => server.start(name, pooled)),
    );
    const { me, bot } = await server.pair();
    const { id: runtimeId } = await bot.runtimes.register({ name: 'assistant' });
    const sent = await ask(me, bot, 'late');
    await until(
      async () => (await server.sql('SELECT FROM runtimes WHERE current_grant IS NOT NULL')).length > 0,
    );

    // Held at the runtime's lock, the claim can be frozen just as it gets it.
    const gate = new pg.Client(server.databaseUrl);
    await gate.connect();
    await gate.query('BEGIN; SELECT FROM runtimes FOR UPDATE');
    const claiming = server.client(bot.token, frozen.url).connection;
    claiming.call('jobs.claim', { runtimeId }, { retries: 0 }).catch(() => {});
    const waiting = `SELECT FROM pg_stat_activity
      WHERE datname = current_database() AND application_name = 'tm_api' AND wait_event_type = 'Lock'`;
    await until(async () => (await server.sql(waiting)).length > 0);
    frozen.child.kill('SIGSTOP');
    await gate.end();
    const since = Date.now();
    await server.worker(bot, uppercase);
    return answerAfter(me, sent, since);
  }

  async function swallowSocket() {
    const server = await open(TestServer);
    const wire = await wireTo(server.url);
    const { me, bot } = await server.pair();
    const { events } = await server.worker(server.client(bot.token, wire.url), uppercase);
    await me.ask('Bot', 'warm');
    await events.seen('completed');
    wire.swallowOpen();
    const since = Date.now();
    const answer = await answerAfter(me, await ask(me, bot, 'late'), since);
    await events.seen('recovered');
    return { ...answer, events, runtime: await bot.runtimes.inspect('assistant') };
  }

  async function cutWorkerOff() {
    const server = await open(TestServer);
    const wire = await wireTo(server.url);
    const { me, bot } = await server.pair();
    await server.worker(server.client(bot.token, wire.url), uppercase);
    wire.partition();
    // It has missed its socket, and the long poll that stands in for that is lost as well.
    await wire.swallowAfter('"waitMs"');
    wire.heal();
    const since = Date.now();
    return answerAfter(me, await ask(me, bot, 'late'), since);
  }

  before(async function () {
    [claimSwallowed, socketSwallowed, workerCutOff] = [swallowClaim(), swallowSocket(), cutWorkerOff()];
    const others = Promise.allSettled([claimSwallowed, socketSwallowed, workerCutOff]);
    apiFrozen = freezeApi(needProgram(this, 'pgbouncer'));
    await Promise.allSettled([others, apiFrozen]);
  });

  it("holds a claim for under 30 s when it is one of the pool's connections, and health tells of it", async () => {
    const { reply, seconds, events, faults } = await claimSwallowed;
    expect(reply).to.equal('LATE');
    expect(seconds).to.be.within(5, 30);
    expect(events.named('fault')[0]).to.include({ code: 'unavailable' });
    expect(faults).to.include('database_slow');
  });

  it('holds a runtime for under 30 s when it is an API that froze in mid-claim behind PgBouncer', async () => {
    const { reply, seconds } = await apiFrozen;
    expect(reply).to.equal('LATE');
    expect(seconds).to.be.within(5, 30);
  });

  it("holds a worker for under 15 s when it is the worker's socket, and the worker says so", async () => {
    const { reply, seconds, events, runtime } = await socketSwallowed;
    expect(reply).to.equal('LATE');
    expect(seconds).to.be.below(15);
    expect(events.named('fault')[0].message).to.include('gone silent');
    expect(runtime.workers).to.equal(1);
  });

  it('holds a worker for under 15 s after a partition in which its long poll was lost too', async () => {
    const { reply, seconds } = await workerCutOff;
    expect(reply).to.equal('LATE');
    expect(seconds).to.be.below(15);
  });

  it('costs a pool one wait, however many of its connections are lost', async () => {
    const wire = await wireTo(await site.emptyDatabase());
    const db = new Database({
      url: wire.url,
      name: 'test',
      poolSize: 5,
      preparedStatements: true,
      timeoutMs: 2000,
    });
    await Promise.all(Array.from({ length: 5 }, () => db.query('SELECT pg_sleep(0.05)')));
    wire.swallowOpen();
    await refusal(db.query('SELECT'), 'unavailable');
    expect(await db.query('SELECT 1 AS one')).to.deep.equal([{ one: 1 }]);
    await db.close();
  });

  it('loses its locks when it stops halfway through reading an answer', async () => {
    const server = await open(TestServer, { databaseTimeoutSeconds: 3 }, ['api']);
    const stalled = new pg.Client({ connectionString: server.databaseUrl, application_name: 'tm_scanner' });
    await stalled.on('error', () => {}).connect();
    await stalled.query(`BEGIN; SET LOCAL statement_timeout = 1000; SELECT pg_advisory_xact_lock(1)`);
    stalled.connection.stream.pause();
    stalled.query(`SELECT repeat('x', 16000) FROM generate_series(1, 1000)`).catch(() => {});
    await query(server.databaseUrl, 'SET lock_timeout = 30000; SELECT pg_advisory_xact_lock(1)').finally(() =>
      stalled.connection.stream.destroy(),
    );
  });
});
