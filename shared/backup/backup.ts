import { existsSync } from 'node:fs';
import { rename, rm, stat, writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { TmError, messageOf } from '../contract/errors.js';
import { runClientProgram } from './client-programs.js';
import { whileItAdvances } from './stall.js';
import { type Target, inspectDatabase, withDatabase } from './target.js';

// It changes while PostgreSQL works on a statement of the restore, with each next one, and with each byte of data.
const restoreProgress = `
  SELECT concat(
    max(CASE WHEN state = 'active' AND coalesce(wait_event_type, '') NOT IN ('Client', 'Lock') THEN now() ELSE state_change END),
    sum(bytes_processed)) AS mark
  FROM pg_stat_activity LEFT JOIN pg_stat_progress_copy USING (pid, datname)
  WHERE datname = current_database() AND application_name = 'pg_restore'`;

/** Writes one consistent snapshot, while the services run. The file appears whole or not at all. */
export async function backUp(
  target: Target,
  file: string,
  { overwrite = false } = {},
): Promise<{ bytes: number }> {
  if (!overwrite && existsSync(file))
    throw new TmError('usage', `${file} exists. Choose another name, or replace it with --force.`);
  const { serverMajor, ours } = await inspectDatabase(target);
  if (!ours)
    throw new TmError('backup_failed', 'That database holds no Terminal Message data; check DATABASE_URL.');
  const draft = `${resolve(file)}.${process.pid}.partial`;
  try {
    await writeFile(draft, '', { mode: 0o600, flag: 'wx' });
    const options = ['--format=custom', '--exclude-table-data=replicas', '--exclude-table-data=workers'];
    await whileItAdvances(
      target.stallMs,
      async () => (await stat(draft)).size,
      (signal) =>
        runClientProgram('pg_dump', [...options, `--file=${draft}`], {
          serverMajor,
          url: target.url,
          signal,
        }),
    );
    await rename(draft, file);
    return { bytes: (await stat(file)).size };
  } catch (cause) {
    await rm(draft, { force: true }).catch(() => undefined);
    throw new TmError('backup_failed', `Cannot write ${file}: ${messageOf(cause)}`, { cause });
  }
}

/** One transaction, so that a damaged file leaves the database empty. */
export async function restore(target: Target, file: string): Promise<void> {
  const { serverMajor, used } = await inspectDatabase(target);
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
    await withDatabase(target, (db) =>
      whileItAdvances(
        target.stallMs,
        async () => (await db.queryByCost<{ mark: string }>(restoreProgress))[0]?.mark,
        (signal) =>
          runClientProgram('pg_restore', [...options, path], { serverMajor, url: target.url, signal }),
      ),
    );
  } catch (cause) {
    throw new TmError('backup_failed', `Cannot restore ${file}: ${messageOf(cause)}`, { cause });
  }
  await withDatabase(target, (db) =>
    db.transaction((tx) => {
      tx.allowBulk();
      return tx.executeSql('ANALYZE');
    }),
  );
}
