import { execFileSync, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { needProgram } from '../support/programs.js';
import { query } from '../support/postgres.js';
import { refusal, until } from '../support/waiting.js';
import { adapted, freePort, uppercase, useSite } from './site.js';

describe('two replicas of each service', () => {
  const site = useSite();
  const registrationKey = 'open sesame';
  let database, apis;

  before('start together on an empty database', async () => {
    database = await site.emptyDatabase();
    // With the sweeps a minute apart, only a notification can bring anything about in a test's time.
    const variables = {
      DATABASE_URL: database,
      TM_REGISTRATION_KEY: registrationKey,
      TM_SWEEP_MS: '60000',
      TM_MAX_FILE_MB: '3',
    };
    const services = ['api', 'api', 'scanner', 'scanner', 'dispatcher', 'dispatcher'];
    apis = (await Promise.all(services.map((service) => site.serve([service], variables)))).slice(0, 2);
  });

  it('apply each migration once', async () => {
    const versions = (await query(database, 'SELECT version FROM schema_versions')).map(
      ({ version }) => version,
    );
    expect(versions).to.include('1').and.have.lengthOf(new Set(versions).size);
  });

  it('wake a worker, and end it on revocation, from the other API replica', async function () {
    this.timeout(45_000);
    const users = site.usersOf(apis[0], { registrationKey });
    const { me, bot } = await users.pair();
    const { id, token } = await bot.tokens.create();
    const worker = await users.worker(users.client(token, apis[1].url), uppercase);
    expect(worker.events.named('ready')[0].transport).to.equal('socket');
    expect(await me.ask('Bot', 'across')).to.include({ reply: 'ACROSS' });
    await bot.tokens.revoke(id);
    await refusal(worker.done, 'unauthenticated');
  });

  describe('behind nginx with TLS', () => {
    let proxy, trust;

    before(async function () {
      const nginx = needProgram(this, 'nginx');
      const home = join(site.home, 'nginx');
      mkdirSync(home);
      const selfSigned =
        'req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem -subj /CN=tm';
      execFileSync('openssl', [...selfSigned.split(' '), '-addext', 'subjectAltName=IP:127.0.0.1'], {
        cwd: home,
        stdio: 'pipe',
      });
      const port = await freePort();
      const server = adapted('nginx.conf', {
        '127.0.0.1:8686': new URL(apis[0].url).host,
        '127.0.0.1:8687': new URL(apis[1].url).host,
        'listen 443': `listen 127.0.0.1:${port}`,
        '/etc/ssl/tm': home,
      });
      const scratch = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
        (use) => `${use}_temp_path ${home}/${use};`,
      );
      // As root it looks up a default user and group, which not every system has.
      const user = process.getuid() === 0 ? 'user root;' : '';
      writeFileSync(
        join(home, 'nginx.conf'),
        `${user} error_log stderr emerg; daemon off; master_process off; pid ${home}/pid; events {}
         http {
           log_format upstreams '$upstream_addr'; access_log ${home}/access.log upstreams;
           ${scratch.join(' ')} ${server}
         }`,
      );
      const child = spawn(nginx, ['-e', 'stderr', '-c', join(home, 'nginx.conf')], {
        stdio: ['ignore', 'ignore', 'inherit'],
      });
      const exited = once(child, 'exit');
      site.atEnd(() => child.kill() && exited);
      proxy = `https://127.0.0.1:${port}`;
      trust = { NODE_EXTRA_CA_CERTS: join(home, 'fullchain.pem'), TM_SERVER: proxy };
      await until(() => fetch(`http://127.0.0.1:${port}`).catch(() => false));
    });

    it("pass a file both ways, and refuse an endless one in the API's own words", async () => {
      const { me } = await site.usersOf(apis[0], { registrationKey }).pair();
      const env = { ...trust, TM_TOKEN: me.token };
      const [data, path] = [randomBytes(2_500_000), join(site.home, 'large.bin')];
      writeFileSync(path, data);
      const { payload } = JSON.parse(
        (await site.run(['--json', 'send', 'Bot', '--attach', path], { env })).stdout,
      );
      await site.run(['files', 'get', payload.files[0].id, '--output', `${path}.back`], { env });
      expect(readFileSync(`${path}.back`).equals(data)).to.equal(true);
      expect((await site.run(['send', 'Bot', '--attach', '/dev/zero'], { env })).stderr).to.include(
        'limit of 3 MB',
      );
    });

    it('serve a worker and an asker, also after one replica is killed', async () => {
      const users = site.usersOf(apis[0], { registrationKey });
      const { me, bot } = await users.pair();
      const worker = await site.ready(['worker', 'run', 'main', '--builtin', 'uppercase'], {
        env: { ...trust, TM_TOKEN: bot.token },
      });
      expect(worker.transport).to.equal('socket');
      const ask = async (text) =>
        (await site.run(['ask', 'Bot', text], { env: { ...trust, TM_TOKEN: me.token } })).stdout;

      expect(await ask('both')).to.equal('BOTH\n');
      const accessLog = readFileSync(join(site.home, 'nginx', 'access.log'), 'utf8');
      for (const { url } of apis) expect(accessLog).to.include(new URL(url).host);
      await apis[1].stop('SIGKILL');
      expect(await ask('one')).to.equal('ONE\n');
    });
  });
});
