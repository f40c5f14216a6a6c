import { once } from 'node:events';
import { startPrivateCluster } from '../../shared/cluster/private-cluster.js';
import { defaultDataDirectory } from '../../shared/contract/data-directory.js';
import { TmError } from '../../shared/contract/errors.js';
import type { ServiceName } from '../../shared/db/store.js';
import type { Service } from '../../shared/platform/http-server.js';
import { createLogger } from '../../shared/platform/log.js';
import { loadSettings } from '../../shared/platform/settings.js';
import type { Context } from '../context.js';

export type ServiceChoice = ServiceName | undefined;

export interface ServeFlags {
  host?: string;
  port?: string;
  dataDir?: string;
}

const starters = {
  scanner: async () => (await import('../../services/scanner/index.js')).startScanner,
  dispatcher: async () => (await import('../../services/dispatcher/index.js')).startDispatcher,
  api: async () => (await import('../../services/api/index.js')).startApi,
};

export async function serve(context: Context, only: ServiceChoice, flags: ServeFlags): Promise<void> {
  const interrupted = context.untilInterrupted();
  const settings = loadSettings(flags);
  if (only && !settings.databaseUrl)
    throw new TmError(
      'invalid_config',
      `"tm serve ${only}" needs DATABASE_URL. Plain "tm serve" starts its own PostgreSQL.`,
    );
  const log = createLogger(settings.logLevel);
  const started: Pick<Service, 'stop'>[] = [];
  try {
    if (!settings.databaseUrl) {
      const cluster = await startPrivateCluster(settings.dataDir || defaultDataDirectory());
      started.push(cluster);
      settings.databaseUrl = cluster.url;
    }
    let url = '';
    for (const name of only ? [only] : (['scanner', 'dispatcher', 'api'] as const)) {
      const own = only || name === 'api' ? settings : { ...settings, host: '127.0.0.1', port: 0 };
      const service = await (await starters[name]())(own, log);
      started.push(service);
      url = service.url;
    }
    const ready = { event: 'ready', url };
    await context.output.event(
      ready,
      () => `Ready at ${url}.${only ? '' : ' Next, in another terminal: tm init'}`,
    );
    if (!interrupted.aborted) await once(interrupted, 'abort');
  } finally {
    for (const part of started.reverse()) await part.stop();
  }
}
