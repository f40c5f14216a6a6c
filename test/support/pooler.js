import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chooseAccount } from '#dist/shared/cluster/account.js';
import { adapted, freePort } from '../operations/site.js';
import { query } from './postgres.js';
import { until } from './waiting.js';

/** PgBouncer as `deploy/pgbouncer.ini` sets it up, before the database at `direct`. Its files go under `home`. */
export async function startPooler(pgbouncer, direct, home) {
  const { hostname, port: directPort, pathname } = new URL(direct);
  const port = await freePort();
  const folder = mkdtempSync(join(home, 'pooler-'));
  const [settings, users] = [join(folder, 'pgbouncer.ini'), join(folder, 'userlist.txt')];
  writeFileSync(users, '"tm" "secret"\n');
  writeFileSync(
    settings,
    adapted('pgbouncer.ini', {
      6432: port,
      'host=127.0.0.1 port=5432 dbname=tm': `host=${decodeURIComponent(hostname)} port=${directPort} dbname=${pathname.slice(1)}`,
      '/etc/pgbouncer/userlist.txt': users,
    }),
  );
  // Like PostgreSQL, it will not run as root.
  const { launcher } = chooseAccount(pgbouncer, folder);
  const url = `postgresql://tm:secret@127.0.0.1:${port}/tm`;
  let child, exited;
  const pooler = {
    url,
    async start() {
      child = spawn('env', [...launcher, pgbouncer, settings], { stdio: 'ignore' });
      exited = once(child, 'exit');
      await until(() => query(url, 'SELECT').catch(() => false));
    },
    stop: () => (child.kill('SIGKILL'), exited),
  };
  await pooler.start();
  return pooler;
}
