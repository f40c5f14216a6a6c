import { existsSync } from 'node:fs';
import { rename, rm, stat, writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { TmError, messageOf } from '../contract/errors.js';
import { Database, requireUsable } from '../db/database.js';
import { runClientProgram } from './client-programs.js';

const inspect = `
  SELECT current_setting('server_version_num')::int / 10000 AS server_major,
    to_regclass('schema_versions') IS NOT NULL AS ours,
    EXISTS (SELECT FROM pg_tables WHERE schemaname NOT IN ('pg_catalog', 'information_schema')) AS used`;

async function withDatabase<Value>(url: string, use: (db: Database) => Promise<Value>): Promise<Value> {
  const db = new Database({ url, name: 'tm_backup', poolSize: 1, preparedStatements: false });
  return requireUsable(db)
    .then(() => use(db))
    .finally(() => db.close());
}

async function inspectDatabase(url: string) {
  type Facts = { serverMajor: number; ours: boolean; used: boolean };
  return (await withDatabase(url, (db) => db.query<Facts>(inspect)))[0] as Facts;
}

/** Writes one consistent snapshot, while the services run. The file appears whole or not at all. */
export async function backUp(
  url: string,
  file: string,
  { overwrite = false } = {},
): Promise<{ bytes: number }> {
  if (!overwrite && existsSync(file))
    throw new TmError('usage', `${file} exists. Choose another name, or replace it with --force.`);
  const { serverMajor, ours } = await inspectDatabase(url);
  if (!ours)
    throw new TmError('backup_failed', 'That database holds no Terminal Message data; check DATABASE_URL.');
  const draft = `${resolve(file)}.${process.pid}.partial`;
  try {
    await writeFile(draft, '', { mode: 0o600, flag: 'wx' });
    const options = ['--format=custom', '--exclude-table-data=replicas', '--exclude-table-data=workers'];
    await runClientProgram('pg_dump', [...options, `--file=${draft}`], { serverMajor, url });
    await rename(draft, file);
    return { bytes: (await stat(file)).size };
  } catch (cause) {
    await rm(draft, { force: true }).catch(() => undefined);
    throw new TmError('backup_failed', `Cannot write ${file}: ${messageOf(cause)}`, { cause });
  }
}

/** One transaction, so that a damaged file leaves the database empty. */
export async function restore(url: string, file: string): Promise<void> {
  const { serverMajor, used } = await inspectDatabase(url);
  if (used) {
    throw new TmError(
      'database_not_empty',
      'The database already has tables. Restore into a new one, by another --data-dir or DATABASE_URL, before a server starts on it.',
    );
  }
  const path = resolve(file);
  try {
    const contents = await runClientProgram('pg_restore', ['--list', path], { serverMajor });
    if (!/ TABLE DATA \S+ schema_versions /.test(contents))
      throw new Error('it is no backup of Terminal Message');
    const options = ['--single-transaction', '--no-owner', '--no-privileges', '--no-comments'];
    await runClientProgram('pg_restore', [...options, path], { serverMajor, url });
  } catch (cause) {
    throw new TmError('backup_failed', `Cannot restore ${file}: ${messageOf(cause)}`, { cause });
  }
  await withDatabase(url, (db) => db.executeSql('ANALYZE'));
}
