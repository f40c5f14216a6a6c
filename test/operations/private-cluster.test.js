import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from 'chai';
import pg from 'pg';
import { runningClusterUrl } from '#dist/shared/cluster/postmaster.js';
import { startPrivateCluster } from '#dist/shared/cluster/private-cluster.js';

async function query(url, sql) {
  const client = new pg.Client(url);
  await client.connect();
  return client.query(sql).finally(() => client.end());
}

async function withEnvironment(variables, run) {
  const before = { ...process.env };
  Object.assign(process.env, variables);
  try {
    return await run();
  } finally {
    for (const name of Object.keys(variables)) delete process.env[name];
    Object.assign(process.env, before);
  }
}

const refusal = (dataDir) =>
  startPrivateCluster(dataDir).then(
    (cluster) => cluster.stop().then(() => expect.fail('the cluster started')),
    (error) => error.message,
  );

describe('the private PostgreSQL', function () {
  this.timeout(120_000);
  let home, dataDir, cluster;

  before(async () => {
    home = mkdtempSync(join(tmpdir(), 'tm-'));
    dataDir = join(home, `it's a "long", İ ${'x'.repeat(120)}`);
    cluster = await startPrivateCluster(dataDir);
    await query(cluster.url, `CREATE TABLE kept AS SELECT 'güzel' AS word`);
  });
  afterEach(() => cluster.stop());
  after(() => rmSync(home, { recursive: true }));

  const keptWord = async () => (await query(cluster.url, 'TABLE kept')).rows[0].word;

  it('is durable, UTF-8 and private, in a closed folder with an awkward path, and has one server', async () => {
    const { rows } = await query(
      cluster.url,
      `SELECT current_setting('fsync') AS fsync, current_setting('server_encoding') AS encoding,
              current_setting('listen_addresses') AS tcp, current_setting('unix_socket_directories') AS folder`,
    );
    expect(rows[0]).to.include({ fsync: 'on', encoding: 'UTF8', tcp: '' });
    for (const folder of [home, dataDir, rows[0].folder])
      expect(statSync(folder).mode & 0o777).to.equal(0o700);
    expect(await runningClusterUrl(dataDir)).to.equal(cluster.url);
    expect(await refusal(dataDir)).to.include('Another server is using');
    expect(await keptWord()).to.equal('güzel');
  });

  it('has its data after its server was killed', async () => {
    const module = import.meta.resolve('#dist/shared/cluster/private-cluster.js');
    const script = `await (await import('${module}')).startPrivateCluster(process.argv[1]); console.log('up')`;
    const server = spawn(process.execPath, ['--input-type=module', '-e', script, dataDir]);
    await once(server.stdout, 'data');
    server.kill('SIGKILL');
    cluster = await startPrivateCluster(dataDir);
    expect(await keptWord()).to.equal('güzel');
  });

  it("starts after a power cut, when its old process id is somebody else's", async () => {
    cluster = await startPrivateCluster(dataDir);
    const pidFile = join(dataDir, 'postgres', 'data', 'postmaster.pid');
    const leftBehind = readFileSync(pidFile, 'utf8');
    await cluster.stop();
    writeFileSync(pidFile, leftBehind.replace(/^\d+/, process.ppid));
    cluster = await startPrivateCluster(dataDir);
    expect(await keptWord()).to.equal('güzel');
  });

  it('lets one of two servers that start together have the folder', async () => {
    const starts = await Promise.allSettled([startPrivateCluster(dataDir), startPrivateCluster(dataDir)]);
    cluster = starts.find(({ value }) => value).value;
    expect(starts.find(({ reason }) => reason).reason.message).to.include('Another server is using');
  });

  it('starts where user namespaces are forbidden', async () => {
    writeFileSync(join(home, 'unshare'), '#!/bin/sh\nexit 1\n', { mode: 0o755 });
    cluster = await withEnvironment({ PATH: `${home}:${process.env.PATH}` }, () =>
      startPrivateCluster(dataDir),
    );
    expect(await keptWord()).to.equal('güzel');
  });

  it('names the command that installs PostgreSQL when there is none', async () => {
    const message = await withEnvironment({ TM_POSTGRES_BIN: home }, () => refusal(join(home, 'new')));
    expect(message).to.include('sudo apt install postgresql');
  });

  it("names the version that another major version's data needs", async () => {
    mkdirSync(join(home, 'other', 'postgres', 'data'), { recursive: true });
    writeFileSync(join(home, 'other', 'postgres', 'data', 'PG_VERSION'), '99\n');
    expect(await refusal(join(home, 'other'))).to.include('sudo apt install postgresql-99');
  });
});
