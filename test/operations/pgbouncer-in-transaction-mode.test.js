import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { chooseAccount } from '#dist/shared/cluster/account.js';
import { needProgram } from '../support/programs.js';
import { query } from '../support/postgres.js';
import { until } from '../support/waiting.js';
import { adapted, as, freePort, useSite } from './site.js';

describe('behind PgBouncer in transaction mode', () => {
  const site = useSite();
  let direct, pooled;

  before(async function () {
    const pgbouncer = needProgram(this, 'pgbouncer');
    direct = await site.emptyDatabase();
    const { hostname, pathname } = new URL(direct);
    const port = await freePort();
    const [settings, users] = [join(site.home, 'pgbouncer.ini'), join(site.home, 'userlist.txt')];
    writeFileSync(users, '"tm" "secret"\n');
    writeFileSync(
      settings,
      adapted('pgbouncer.ini', {
        'host=127.0.0.1 port=5432 dbname=tm': `host=${decodeURIComponent(hostname)} dbname=${pathname.slice(1)}`,
        6432: port,
        '/etc/pgbouncer/userlist.txt': users,
      }),
    );
    // Like PostgreSQL, it will not run as root.
    const { launcher } = chooseAccount(pgbouncer, site.home);
    const child = spawn('env', [...launcher, pgbouncer, settings], { stdio: 'ignore' });
    const exited = once(child, 'exit');
    site.atEnd(() => child.kill('SIGQUIT') && exited);
    pooled = `postgresql://tm:secret@127.0.0.1:${port}/tm`;
    await until(() => query(pooled, 'SELECT').catch(() => false));
  });

  /** Resolves to what `tm doctor` finds of notifications. */
  async function answerAll(variables) {
    const server = await site.serve([], {
      DATABASE_URL: pooled,
      TM_PREPARED_STATEMENTS: 'false',
      ...variables,
    });
    const users = site.usersOf(server);
    const { me, bot } = await users.pair();
    const handler = ({ message, attempt }) => {
      if (message.payload.text === '0' && attempt === 1) throw new Error('once');
      return { reply: `re: ${message.payload.text}` };
    };
    await Promise.all([1, 2, 3].map(() => users.worker(bot, { handler, policy: { concurrency: 3 } })));
    const texts = Array.from({ length: 20 }, (_, index) => String(index));
    const answers = await Promise.all(texts.map((text) => me.ask('Bot', text)));
    expect(answers.map(({ reply }) => reply)).to.deep.equal(texts.map((text) => `re: ${text}`));

    const { stdout } = await site.run(['--json', 'doctor'], { env: as(me) });
    bot.disconnect();
    expect(await server.stop()).to.include({ code: 0 });
    expect(server.printed.stderr).to.not.match(/"level":"(warn|error)"/);
    return JSON.parse(stdout).checks.find(({ check }) => check === 'notifications');
  }

  it('migrates and answers on sweeps alone, and tm doctor names the setting that would be quicker', async () => {
    const finding = await answerAll({ TM_SWEEP_MS: '100' });
    expect(finding.status).to.equal('warning');
    expect(finding.mend).to.include('TM_LISTEN_DATABASE_URL');
  });

  it('hears notifications over a direct URL', async () => {
    expect(await answerAll({ TM_LISTEN_DATABASE_URL: direct })).to.include({ status: 'ok' });
  });
});
