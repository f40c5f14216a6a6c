// Mocha's set-up: the run's PostgreSQL, and what spares each test work that it is not about.
import { dirname } from 'node:path';
import { createLogger } from '#dist/shared/platform/log.js';
import { loadSettings } from '#dist/shared/platform/settings.js';
import { createDatabase, query, startCluster, stopCluster } from './postgres.js';
import { quickenStarts } from './quick-starts.js';

export async function mochaGlobalSetup() {
  await startCluster();
  const { env } = process;
  // The tests that crash a database have one of their own.
  await query(env.TEST_CLUSTER_URL, 'ALTER SYSTEM SET fsync = off');
  await query(env.TEST_CLUSTER_URL, 'SELECT pg_reload_conf()');

  const { openStore } = await import('#dist/shared/service/store.js');
  const { name, url } = await createDatabase();
  await (await openStore('api', loadSettings({ databaseUrl: url }, {}), createLogger('error'))).close();
  env.TEST_MIGRATED = name;

  // Code from a cache would blur the coverage.
  if (!env.NODE_V8_COVERAGE) quickenStarts(dirname(env.TM_CONFIG_DIR));
}

export const mochaGlobalTeardown = stopCluster;
