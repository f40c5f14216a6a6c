// The database that is backed up or restored into.
import { TmError } from '../contract/errors.js';
import { Database, requireUsable } from '../db/database.js';

const inspect = `
  SELECT current_setting('server_version_num')::int / 10000 AS server_major,
    to_regclass('schema_versions') IS NOT NULL AS ours,
    EXISTS (SELECT FROM pg_tables WHERE schemaname NOT IN ('pg_catalog', 'information_schema')) AS used`;

export interface Target {
  url: string;
  timeoutMs: number;
  /** For which the work may make no progress. */
  stallMs: number;
}

export async function withDatabase<Value>(
  { url, timeoutMs }: Target,
  use: (db: Database) => Promise<Value>,
): Promise<Value> {
  const db = new Database({ url, timeoutMs, name: 'tm_backup', poolSize: 1, preparedStatements: false });
  return requireUsable(db)
    .then(() => use(db))
    .finally(() => db.close());
}

const backendOf = async (db: Database) =>
  (await db.query<{ pid: number }>('SELECT pg_backend_pid() AS pid'))[0]?.pid;

/** Whether two clients, both still connected, are served by one session. */
async function sharesSessions(one: Database, other: Database): Promise<boolean> {
  const [ones, others] = [new Set(), new Set()];
  for (let round = 0; round < 10; round++) {
    ones.add(await backendOf(one));
    others.add(await backendOf(other));
  }
  return ones.size > 1 || [...ones].some((pid) => others.has(pid));
}

export function inspectDatabase(target: Target) {
  type Facts = { serverMajor: number; ours: boolean; used: boolean };
  return withDatabase(target, async (db) => {
    // The programs' settings would stay on the pooler's connections and fail the services, and might miss their own.
    if (await withDatabase(target, (other) => sharesSessions(db, other))) {
      throw new TmError(
        'invalid_config',
        'The URL leads to a pooler in transaction mode, through which a backup is not safe. Give a direct URL in TM_LISTEN_DATABASE_URL.',
      );
    }
    return (await db.queryByCost<Facts>(inspect))[0] as Facts;
  });
}
