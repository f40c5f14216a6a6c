import { query } from '../../support/postgres.js';
import { until } from '../../support/waiting.js';

const others = `
  FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()
    AND backend_type = 'client backend' AND application_name NOT LIKE '%listen%'`;

// Each replica's sign of life is left out: it depends on how long the work took.
const touched = `
  SELECT sum(heap_blks_hit + heap_blks_read + coalesce(idx_blks_hit + idx_blks_read, 0))::int AS count
  FROM pg_statio_user_tables WHERE relname <> 'replicas'`;

/** A connection reports what it has read when it closes, so they are all ended. The pools open new ones. */
async function buffersSoFar({ databaseUrl }) {
  const ended = await query(databaseUrl, `SELECT pid, pg_terminate_backend(pid) ${others}`);
  const pids = ended.map(({ pid }) => pid);
  await until(
    async () => (await query(databaseUrl, `SELECT ${others} AND pid = ANY($1)`, [pids])).length === 0,
  );
  return (await query(databaseUrl, touched))[0].count;
}

/** As autovacuum would have left it, which must not then run in the middle of what is counted. */
export async function settle(server) {
  const tables = await server.sql(
    `SELECT oid::regclass AS name FROM pg_class WHERE relkind = 'r' AND oid >= 16384`,
  );
  await server.sql(
    tables.map(({ name }) => `ALTER TABLE ${name} SET (autovacuum_enabled = false)`).join(';'),
  );
  await server.sql(`VACUUM ANALYZE ${tables.map(({ name }) => name)}`);
}

/** The pages of tables and indexes that the whole database touches during the work. */
export async function buffersOf(server, work) {
  const before = await buffersSoFar(server);
  await work();
  return (await buffersSoFar(server)) - before;
}
