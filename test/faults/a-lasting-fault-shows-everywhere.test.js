import { randomBytes } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { clusterFolder } from '#dist/shared/cluster/postmaster.js';
import { startPrivateCluster } from '#dist/shared/cluster/private-cluster.js';
import { as, scrape, uppercase, useSite } from '../operations/site.js';
import { ask } from '../support/by-hand.js';
import { Wire } from '../support/network.js';
import { query } from '../support/postgres.js';
import { useServer } from '../support/server.js';
import { canMountDisks, mountSmallDisk } from '../support/small-disk.js';
import { refusal, until } from '../support/waiting.js';
import { expectFaultShown, reportedFaults, untilSound } from './signs.js';

async function serveWithWorker(site, database, variables) {
  const server = await site.serve([], { DATABASE_URL: database, ...variables });
  const users = site.usersOf(server);
  const { me, bot, room } = await users.pair();
  return { server, me, bot, room, worker: await users.worker(bot, uppercase) };
}

const post = ({ url }, { token }, room, text) =>
  fetch(`${url}/v1/rooms/${room}/messages`, {
    method: 'POST',
    headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
    body: JSON.stringify({ text, kind: 'information' }),
  });

async function expectRefusal(response, reason) {
  expect([response.status, response.headers.get('retry-after')]).to.deep.equal([503, '1']);
  const { error } = await response.json();
  expect(error.code).to.equal('unavailable');
  expect(error.message).to.include(reason);
}

const logged = ({ printed }, level) =>
  printed.stderr.split('\n').filter((line) => line.includes(`"level":"${level}"`));

describe('a database whose disk is full', () => {
  const site = useSite();

  it('refuses writes for now, says why everywhere, serves reads, and goes on once there is room', async function () {
    if (!canMountDisks()) this.skip();
    const disk = await mountSmallDisk(site, 32);
    const database = await disk.createDatabase(await disk.startCluster(site.home));
    const { server, me, room } = await serveWithWorker(site, database);
    expect(await me.ask('Bot', 'before')).to.include({ reply: 'BEFORE' });

    disk.fill();
    const refused = await until(async () => {
      const response = await post(server, me, room, randomBytes(7000).toString('hex'));
      return !response.ok && response;
    });
    await expectRefusal(refused, 'disk is full');
    const found = await expectFaultShown(site, server, me, 'database_disk_full', 'database');
    expect(found[0]).to.include({ status: 'failed' });
    const [last] = (await me.getHistory('Bot', { tail: true, limit: 1 })).messages;
    const upload = await refusal(
      me.send('Bot', 'With a file', { files: [randomBytes(2_000_000)] }),
      'unavailable',
    );
    expect(upload.message).to.include('disk is full');

    disk.free();
    await untilSound(server);
    expect((await me.getHistory('Bot', { after: last.seq })).messages).to.eql([]);
    expect(await query(database, 'SELECT FROM files')).to.eql([]);
    expect(await me.ask('Bot', 'after')).to.include({ reply: 'AFTER' });
    expect(logged(server, 'error')).to.deep.equal([]);
  });
});

describe('a database that has become a standby', () => {
  const site = useSite();

  it('gives callers `unavailable`, shows everywhere, is logged a few times, and serves once promoted', async () => {
    let cluster = await startPrivateCluster(site.home);
    site.atEnd(() => cluster.stop());
    const { server, me, bot, room, worker } = await serveWithWorker(site, cluster.url, {
      TM_SWEEP_MS: '100',
    });
    await worker.stop();
    const { messageId } = await ask(me, bot, 'kept');
    await cluster.stop();
    writeFileSync(join(clusterFolder(site.home), 'standby.signal'), '');
    cluster = await startPrivateCluster(site.home);

    const found = await expectFaultShown(site, server, me, 'database_read_only', 'database');
    expect(found.map(({ check }) => check)).to.deep.equal(['database']);
    await expectRefusal(await post(server, me, room, 'Hello'), 'standby');
    const { runtimeId } = worker;
    const lease = { owner: crypto.randomUUID(), version: '1' };
    const calls = {
      'jobs.claim': { runtimeId },
      'jobs.heartbeat': { runtimeId, lease },
      'jobs.finish': { runtimeId, lease, outcome: { type: 'stopped' } },
    };
    await refusal(
      bot.connection.call('runtimes.register', { name: 'another' }, { retries: 0 }),
      'unavailable',
    );
    const sessions = async () =>
      (await query(cluster.url, 'SELECT sum(sessions)::int AS n FROM pg_stat_database'))[0].n;
    const [sessionsBefore, since] = [await sessions(), Date.now()];
    for (let round = 0; round < 50; round++)
      for (const [name, input] of Object.entries(calls))
        await refusal(bot.connection.call(name, input, { retries: 0 }), 'unavailable');
    expect((await sessions()) - sessionsBefore).to.be.below(20 + (Date.now() - since) / 100);
    expect(await me.status(messageId)).to.include({ state: 'waiting' });

    await query(cluster.url, 'SELECT pg_promote()');
    await site.usersOf(server).worker(bot, uppercase);
    expect(await me.wait(messageId)).to.include({ reply: 'KEPT' });
    await untilSound(server);
    expect(logged(server, 'error')).to.deep.equal([]);
    expect(logged(server, 'warn')).to.have.length.within(1, 10);
  });
});

describe('a database that has gone silent', () => {
  const site = useSite();

  it('takes its replica out of routing, is named by tm doctor, and is used again at once when it answers', async () => {
    const wire = await Wire.to(await site.emptyDatabase());
    site.atEnd(() => wire.close());
    const { server, me, room } = await serveWithWorker(site, wire.url, { TM_DATABASE_TIMEOUT_SECONDS: '2' });
    wire.partition();
    const [ready, samples, doctor, sent] = await Promise.all([
      fetch(`${server.url}/readyz`),
      scrape(server.url),
      site.run(['--json', 'doctor'], { env: as(me) }),
      post(server, me, room, 'Hello'),
    ]);
    expect(ready.status).to.equal(503);
    expect(samples).to.include({ tm_database_up: 0, 'tm_fault{fault="database_unreachable"}': 1 });
    expect(JSON.parse(doctor.stdout).checks.at(-1)).to.include({ check: 'database', status: 'failed' });
    await expectRefusal(sent, 'did not answer in time');

    wire.heal();
    await until(async () => (await fetch(`${server.url}/readyz`)).ok);
    expect(await me.ask('Bot', 'back')).to.include({ reply: 'BACK' });
    await untilSound(server);
    expect(await server.stop()).to.include({ code: 0 });
  });
});

describe('a service that runs and gets nothing done', () => {
  const server = useServer({ databaseTimeoutSeconds: 3, logLevel: 'silent' });
  const site = useSite();

  it('shows on the API, backs off, and is sound again once its work succeeds', async () => {
    const { me, bot } = await server.pair();
    await server.worker(bot, uppercase);
    await server.sql(`
      CREATE SEQUENCE tries;
      CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS $$BEGIN PERFORM nextval('tries'); RAISE 'no'; END$$;
      CREATE TRIGGER refuse BEFORE INSERT ON jobs FOR EACH ROW EXECUTE FUNCTION refuse()`);
    const since = Date.now();
    const { messageId } = await ask(me, bot, 'late');
    await server.sql(`UPDATE scan_requests SET requested_at = requested_at - interval '2 minutes'`);
    await until(async () => (await reportedFaults(server)).includes('work_failing'));
    const found = await expectFaultShown(site, server, me, 'scanner_behind', 'scanner');
    expect(found.find(({ check }) => check === 'background work').detail).to.include('scanner');
    const [{ tries }] = await server.sql('SELECT last_value::int AS tries FROM tries');
    expect(tries).to.be.below(7 + (Date.now() - since) / 4000);

    await server.sql('DROP TRIGGER refuse ON jobs');
    expect(await me.wait(messageId)).to.include({ reply: 'LATE' });
    await untilSound(server);
  });
});
