import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, readdirSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { TLSSocket } from 'node:tls';
import { expect } from 'chai';
import { backUp, restore } from '#dist/shared/backup/backup.js';
import { runClientProgram } from '#dist/shared/backup/client-programs.js';
import { Database, requireUsable } from '#dist/shared/db/database.js';
import { uppercase, useSite } from '../operations/site.js';
import { textsOf } from '../support/by-hand.js';
import { Wire } from '../support/network.js';
import { startPooler } from '../support/pooler.js';
import { query } from '../support/postgres.js';
import { needProgram } from '../support/programs.js';
import { refusal } from '../support/waiting.js';

const tlsRequest = Buffer.from([0, 0, 0, 8, 4, 210, 22, 47]);

describe("a database's URL", () => {
  const site = useSite();
  const pem = (name) => join(site.home, `${name}.pem`);
  let direct, plain, named, misnamed, serverMajor;

  function makeCertificate(name, ...more) {
    const request = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=${name}`;
    const files = ['-keyout', pem(`${name}-key`), '-out', pem(name)];
    execFileSync('openssl', [...request.split(' '), ...files, ...more], { stdio: 'pipe' });
  }

  /** Lets in only those who ask for TLS, as `hostssl` does. The tests' PostgreSQL itself has no TCP port. */
  async function tlsDoor(name, host) {
    makeCertificate(name, '-CA', pem('ca'), '-CAkey', pem('ca-key'), '-addext', `subjectAltName=${host}`);
    const identity = { isServer: true, cert: readFileSync(pem(name)), key: readFileSync(pem(`${name}-key`)) };
    const door = createServer((socket) =>
      socket
        .on('error', () => {})
        .once('data', (bytes) => {
          if (!bytes.equals(tlsRequest)) return socket.destroy();
          socket.write('S');
          const [near, far] = [new TLSSocket(socket, identity), connect(plain.far)];
          for (const side of [near, far])
            side.on('error', () => {}).on('close', () => (near.destroy(), far.end()));
          near.pipe(far).pipe(near);
        }),
    );
    await once(door.listen(0, '127.0.0.1'), 'listening');
    site.atEnd(() => door.close());
    return `postgresql://tm@127.0.0.1:${door.address().port}${new URL(direct).pathname}`;
  }

  before(async () => {
    direct = await site.emptyDatabase();
    await site.json(['migrate'], { env: { DATABASE_URL: direct } });
    [{ serverMajor }] = await query(
      direct,
      `SELECT current_setting('server_version_num')::int / 10000 AS "serverMajor"`,
    );
    plain = await Wire.to(direct);
    site.atEnd(() => plain.close());
    for (const name of ['ca', 'stranger']) makeCertificate(name);
    [named, misnamed] = [
      await tlsDoor('named', 'IP:127.0.0.1'),
      await tlsDoor('misnamed', 'DNS:other.invalid'),
    ];
  });

  const works = (promise) =>
    promise.then(
      () => true,
      () => false,
    );

  async function opensFor(url) {
    const db = new Database({ url, name: 'test', poolSize: 1, preparedStatements: true });
    const dump = runClientProgram('pg_dump', ['--schema-only', '--table=rooms'], { serverMajor, url });
    const [services, backup] = await Promise.all([works(requireUsable(db)), works(dump)]);
    await db.close();
    return { services, backup };
  }

  it('opens for the services exactly when it does for pg_dump', async () => {
    const [ours, theirs] = [`sslrootcert=${pem('ca')}`, `sslrootcert=${pem('stranger')}`];
    const noTls = plain.url.split('?')[0];
    const table = [
      [named, '', false],
      [named, 'sslmode=disable', false],
      [named, 'sslmode=prefer', true],
      [named, 'sslmode=require', true],
      [named, 'sslmode=no-verify', true],
      [named, 'sslmode=require&uselibpqcompat=true&schema=public&statement_timeout=5000', true],
      [named, `sslmode=require&${theirs}`, false],
      [named, 'sslmode=verify-ca', false],
      [named, 'sslmode=verify-full', false],
      [named, 'sslmode=verify-full&sslrootcert=system', false],
      [named, 'ssl=true', false],
      [named, `ssl=true&${ours}`, true],
      [named, ours, true],
      [named, `sslmode=verify-full&${ours}`, true],
      [named, `sslmode=verify-full&${theirs}`, false],
      [misnamed, `sslmode=require&${ours}`, true],
      [misnamed, `sslmode=verify-ca&${ours}`, true],
      [misnamed, `sslmode=verify-full&${ours}`, false],
      [noTls, '', true],
      [noTls, 'sslmode=prefer', true],
      [noTls, 'sslmode=require', false],
      [direct.split('?')[0], 'sslmode=require', true],
    ];
    for (const [start, parameters, opens] of table)
      expect(await opensFor(`${start}?${parameters}`), `${start}?${parameters}`).to.deep.equal({
        services: opens,
        backup: opens,
      });
  });

  it('serves, backs up and restores with a private authority, and logs only JSON', async () => {
    const env = { DATABASE_URL: `${named}?sslmode=require` };
    const server = await site.serve([], env);
    const users = site.usersOf(server);
    const { me, bot } = await users.pair();
    await users.worker(bot, uppercase);
    expect(await me.ask('Bot', 'secret')).to.include({ reply: 'SECRET' });
    const verified = { DATABASE_URL: `${named}?sslmode=verify-full`, NODE_EXTRA_CA_CERTS: pem('ca') };
    await site.json(['backup', 'tls.dump'], { env: verified });
    const empty = await site.emptyDatabase();
    const DATABASE_URL = verified.DATABASE_URL.replace(new URL(direct).pathname, new URL(empty).pathname);
    await site.json(['restore', 'tls.dump'], { env: { ...verified, DATABASE_URL } });
    expect(await query(empty, 'SELECT FROM messages')).to.have.length(2);
    bot.disconnect();
    expect((await server.stop()).stderr).to.not.match(/^[^{\n]|"level":"(warn|error)"/m);
  });

  it('is refused with the mend when it is wrong', async () => {
    const mends = {
      'sslmode=verify-full': 'sslrootcert',
      'sslmode=required': 'Use one of',
      'sslrootcert=missing.pem': 'Check the path',
    };
    for (const [parameters, mend] of Object.entries(mends)) {
      const failure = await site.failure(['migrate'], { env: { DATABASE_URL: `${named}?${parameters}` } });
      expect(failure).to.include({ code: 'invalid_config' });
      expect(failure.message).to.include(mend);
    }
  });

  it('backs up and restores through a busy pooler, whose connections the services can still use', async function () {
    const pgbouncer = needProgram(this, 'pgbouncer');
    async function behindPooler() {
      const { url, stop } = await startPooler(pgbouncer, await site.emptyDatabase(), site.home);
      site.atEnd(stop);
      return { DATABASE_URL: url, TM_PREPARED_STATEMENTS: 'false', TM_SWEEP_MS: '50' };
    }
    const [first, second] = [await behindPooler(), await behindPooler()];
    const server = await site.serve([], first);
    const users = site.usersOf(server);
    const { me, bot } = await users.pair();
    await me.send('Bot', 'kept');
    let busy = true;
    const readers = Array.from({ length: 4 }, async () => {
      while (busy) await me.rooms.list();
    });
    await site.json(['backup', 'pooled.dump'], { env: first }).finally(() => (busy = false));
    await Promise.all(readers);
    // What pg_dump does by chance, to whichever connections are free just then.
    const spoil = `SELECT set_config('search_path', '', false), pg_sleep(0.2)`;
    await Promise.all(Array.from({ length: 15 }, () => query(first.DATABASE_URL, spoil)));
    await users.worker(bot, uppercase);
    expect(await me.ask('Bot', 'after')).to.include({ reply: 'AFTER' });
    bot.disconnect();
    expect((await server.stop()).stderr).to.not.match(/"level":"(warn|error)"/);

    await site.json(['restore', 'pooled.dump'], { env: second });
    await Promise.all(Array.from({ length: 5 }, () => query(second.DATABASE_URL, spoil)));
    const restored = site.usersOf(await site.serve([], second)).client(me.token);
    expect(textsOf(await restored.getHistory('Bot'))).to.deep.equal(['kept']);
  });

  it('ends a backup or a restore that has stopped advancing, and leaves nothing', async () => {
    const [whole, stalled] = ['whole.dump', 'stalled.dump'].map((name) => join(site.home, name));
    await backUp({ url: direct, timeoutMs: 10_000, stallMs: 60_000 }, whole);
    const empty = await site.emptyDatabase();
    const wires = await Promise.all([direct, empty].map(Wire.to));
    const [source, destination] = wires.map((wire) => {
      site.atEnd(() => wire.close());
      void wire.swallowAfter('COPY ');
      return { url: wire.url, timeoutMs: 10_000, stallMs: 3000 };
    });
    const failures = await Promise.all(
      [backUp(source, stalled), restore(destination, whole)].map((work) => refusal(work, 'backup_failed')),
    );
    for (const { message } of failures) expect(message).to.include('no progress');
    expect(readdirSync(site.home).filter((name) => name.startsWith('stalled'))).to.be.empty;
    expect(await query(empty, `SELECT FROM pg_tables WHERE schemaname = 'public'`)).to.be.empty;
  });
});
