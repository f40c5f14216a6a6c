import { once } from 'node:events';
import { connect } from 'node:net';
import { join } from 'node:path';
import { expect } from 'chai';
import { readPostmaster } from '#dist/shared/cluster/postmaster.js';
import { untilGone } from '../support/liveness.js';
import { query } from '../support/postgres.js';
import { until } from '../support/waiting.js';
import { as, freePort, useSite } from './site.js';

describe('tm serve', () => {
  const site = useSite();

  describe('on its private PostgreSQL', () => {
    const dataDir = join(site.home, 'etc', 'data');
    let server, me;

    before(async () => {
      server = await site.serve([
        '--settings',
        site.file('etc/server.yaml', 'dataDir: data\nregistrationKey: sesame\n'),
      ]);
      me = await site.usersOf(server, { registrationKey: 'sesame' }).identity('Me');
    });

    it('keeps its data beside its settings file, and refuses a second server there', async () => {
      expect((await site.failure(['serve', '--data-dir', dataDir])).message).to.include('Another server');
    });

    it('starts that PostgreSQL again when it is killed', async () => {
      const { pid } = await readPostmaster(dataDir);
      process.kill(pid, 'SIGKILL');
      await untilGone(pid);
      expect(await until(() => me.whoami().catch(() => false))).to.include({ name: 'Me' });
    });

    it('is examined by tm doctor, which names a bad token, a missing profile and a wrong clock', async () => {
      const faultsWith = async (env, ...args) => {
        const { checks } = JSON.parse((await site.run(['--json', 'doctor', ...args], { env })).stdout);
        const faults = checks.filter(({ check, status }) => status !== 'ok' && check !== 'node');
        return faults.map(({ check, mend }) => `${check}: ${mend}`).join('\n');
      };
      const slowClock = site.file('slow.cjs', 'const { now } = Date; Date.now = () => now() - 60_000;');
      const faults = await Promise.all([
        faultsWith({ ...as(me), TM_TOKEN: 'wrong' }),
        faultsWith({}, '--server', server.url),
        faultsWith({ ...as(me), NODE_OPTIONS: `--require ${slowClock}` }),
      ]);
      [/^token: .*tm init.*$/, /^profile: .*tm init.*$/, /^clock: .*NTP.*$/].forEach((expected, index) =>
        expect(faults[index]).to.match(expected),
      );
    });

    it('exits 0 on repeated signals, past a stalled client, and leaves no PostgreSQL', async () => {
      const { pid } = await readPostmaster(dataDir);
      const stalled = connect(new URL(server.url).port, '127.0.0.1').on('error', () => {});
      stalled.write(
        'POST /v1/identities HTTP/1.1\r\nHost: localhost\r\nExpect: 100-continue\r\nContent-Length: 9\r\n\r\n',
      );
      await once(stalled, 'data');
      server.child.kill('SIGINT');
      await until(() => fetch(`${server.url}/readyz`).then(({ ok }) => !ok, Boolean));
      expect(await server.stop('SIGINT')).to.include({ code: 0 });
      await untilGone(pid);
      expect((await site.run(['doctor'], { env: as(me) })).stdout).to.match(/failed +server .*\n.*tm serve/);
    });
  });

  it('does not pass over a settings file that is given with the wrong flag', async () => {
    expect((await site.failure(['serve', '--config', 'server.yaml'])).message).to.include('--settings');
  });

  it('migrates once, and refuses a database that is newer than itself', async () => {
    const env = { DATABASE_URL: await site.emptyDatabase() };
    const { from, to } = await site.json(['migrate'], { env });
    expect(from).to.equal(0);
    expect(await site.json(['migrate'], { env })).to.deep.equal({ from: to, to });
    await query(env.DATABASE_URL, 'INSERT INTO schema_versions (version) VALUES (999)');
    expect((await site.failure(['serve', 'scanner'], { env })).message).to.match(/schema 999.*Upgrade/);
  });

  it('says why it cannot open a database, without the password', async () => {
    const DATABASE_URL = `postgresql://tm:hunter2@127.0.0.1:${await freePort()}/tm`;
    const { message } = await site.failure(['serve', 'dispatcher'], { env: { DATABASE_URL } });
    expect(message)
      .to.match(/ECONNREFUSED.*DATABASE_URL/)
      .and.not.include('hunter2');
  });
});
