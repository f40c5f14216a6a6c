// The database that is backed up or restored into.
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

export async function inspectDatabase(target: Target) {
  type Facts = { serverMajor: number; ours: boolean; used: boolean };
  return (await withDatabase(target, (db) => db.queryByCost<Facts>(inspect)))[0] as Facts;
}
