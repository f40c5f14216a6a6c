import { existsSync } from 'node:fs';
import { backUp, restore } from '../../shared/backup/backup.js';
import { clusterFolder, runningClusterUrl } from '../../shared/cluster/postmaster.js';
import { startPrivateCluster } from '../../shared/cluster/private-cluster.js';
import { TmError } from '../../shared/contract/errors.js';
import { bulkMs } from '../../shared/db/session.js';
import { openStore } from '../../shared/service/store.js';
import { createLogger } from '../../shared/platform/log.js';
import type { Settings } from '../../shared/platform/settings.js';
import type { Context } from '../framework/context.js';
import { counted } from '../output/format.js';
import { type ServerFlags, readSettings } from './settings.js';

/** The named database, or the private one: a running server's, or else one that runs only for this. */
async function withDatabase<Value>(settings: Settings, use: (url: string) => Promise<Value>): Promise<Value> {
  const running = settings.databaseUrl || (await runningClusterUrl(settings.dataDir));
  if (running) return use(running);
  const cluster = await startPrivateCluster(settings.dataDir);
  return use(cluster.url).finally(() => cluster.stop());
}

function targetAt(settings: Settings, url: string) {
  const timeoutMs = settings.databaseTimeoutSeconds * 1000;
  return { url, timeoutMs, stallMs: bulkMs(timeoutMs) };
}

export async function migrateDatabase(context: Context, flags: ServerFlags): Promise<void> {
  const { output } = context;
  const settings = await readSettings(context, flags);
  const { from, to } = await withDatabase(settings, async (databaseUrl) => {
    const store = await openStore('api', { ...settings, databaseUrl }, createLogger(settings.logLevel));
    await store.close();
    return store.schema;
  });
  await output.result({ from, to }, () =>
    from === to
      ? `The schema is up to date, at version ${to}.`
      : `Migrated the schema from version ${from} to ${to}.`,
  );
}

export async function backUpDatabase(
  context: Context,
  file: string,
  flags: ServerFlags & { force?: boolean },
): Promise<void> {
  const { output } = context;
  const settings = await readSettings(context, flags);
  if (!settings.databaseUrl && !existsSync(clusterFolder(settings.dataDir))) {
    throw new TmError(
      'invalid_config',
      `There is no database in ${settings.dataDir}. Name the server's folder with --data-dir, or set DATABASE_URL.`,
    );
  }
  output.progress(`Writing ${file}`);
  const { bytes } = await withDatabase(settings, (url) =>
    backUp(targetAt(settings, url), file, { overwrite: flags.force }),
  ).finally(() => output.progress(''));
  await output.result({ file, bytes }, () => `Wrote ${file} (${counted(bytes, 'byte')}).`);
}

export async function restoreDatabase(context: Context, file: string, flags: ServerFlags): Promise<void> {
  if (!existsSync(file)) throw new TmError('usage', `${file} does not exist.`);
  const { output } = context;
  const settings = await readSettings(context, flags);
  output.progress(`Reading ${file}`);
  await withDatabase(settings, (url) => restore(targetAt(settings, url), file)).finally(() =>
    output.progress(''),
  );
  await output.result({ file }, () => `Restored ${file}. Start "tm serve" on the same database or folder.`);
}
