// The outside programs that tests drive.
import { join } from 'node:path';
import { fromConda, fromDebian, onPath } from './tools.js';

export const programs = {
  pgbouncer: { install: 'pgbouncer', fetch: () => fromDebian('pgbouncer', 'usr/sbin/pgbouncer') },
  nginx: { install: 'nginx', fetch: () => fromConda('nginx') ?? fromDebian('nginx', 'usr/sbin/nginx') },
  bwrap: { install: 'bubblewrap', fetch: () => fromConda('bubblewrap') },
  chromium: {
    install: 'chromium',
    // The same engine without the browser's own windows, which would cost every test time.
    fetch: () =>
      fromDebian('chromium', 'usr/lib/chromium/chromium-headless-shell', 'chromium-headless-shell'),
  },
  ntfy: { install: 'ntfy', fetch: () => fromConda('ntfy') },
  'systemd-analyze': {
    install: 'systemd',
    fetch: () => fromDebian('systemd-analyze', 'usr/bin/systemd-analyze', 'systemd'),
  },
  'docker-compose': { install: 'docker-compose', fetch: () => fromConda('docker-compose') },
};

/** The program's path: the machine's own, else one fetched into .tools/, else undefined. */
export function obtainProgram(name) {
  const own = onPath(name);
  if (own) return own;
  const bin = programs[name].fetch();
  return bin && join(bin, name);
}
