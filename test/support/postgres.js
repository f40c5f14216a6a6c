// One real PostgreSQL for the whole run, and a fresh database for whoever asks.
import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { startPrivateCluster } from '#dist/shared/cluster/private-cluster.js';

let cluster, folder;

/** Nothing here may reach the developer's own server, database or profiles. */
export function forgetOwnSettings() {
  for (const name of Object.keys(process.env))
    if (/^(TM_(?!POSTGRES_BIN)|DATABASE_URL)/.test(name)) delete process.env[name];
}

export async function startCluster() {
  forgetOwnSettings();
  folder = mkdtempSync(join(tmpdir(), 'tm-test-'));
  process.env.TM_CONFIG_DIR = join(folder, 'config');
  cluster = await startPrivateCluster(join(folder, 'data'));
  process.env.TEST_CLUSTER_URL = cluster.url;
}

export async function stopCluster() {
  await cluster.stop();
  rmSync(folder, { recursive: true, force: true });
}

export async function query(url, text, values) {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(text, values).finally(() => client.end())).rows;
}

/** An empty database, or a copy of the template. Returns its URL and the function that drops it. */
export async function createDatabase(clusterUrl = process.env.TEST_CLUSTER_URL, template = 'template1') {
  const name = `test_${randomUUID().replaceAll('-', '')}`;
  await query(clusterUrl, `CREATE DATABASE ${name} TEMPLATE ${template}`);
  const url = clusterUrl.replace(/^([^?]*\/)[^/?]*/, `$1${name}`);
  // The plain form waits for connections that are closing, to which force would send an error.
  const drop = () =>
    query(clusterUrl, `DROP DATABASE ${name}`).catch(() =>
      query(clusterUrl, `DROP DATABASE ${name} WITH (FORCE)`),
    );
  return { name, url, drop };
}
