import { once } from 'node:events';
import { defaultServer } from '../../sdk/config/profiles.js';
import { requireKeyOffLoopback } from '../../services/api/http/local.js';
import { type PrivateCluster, startPrivateCluster } from '../../shared/cluster/private-cluster.js';
import { TmError, exitCodes } from '../../shared/contract/errors.js';
import type { ServiceName } from '../../shared/service/store.js';
import type { Service } from '../../shared/platform/http-server.js';
import { type Logger, createLogger } from '../../shared/platform/log.js';
import type { Settings } from '../../shared/platform/settings.js';
import type { Context } from '../framework/context.js';
import { keepHeapSmall } from '../framework/small-heap.js';
import { type ServerFlags, readSettings } from './settings.js';

export type ServiceChoice = ServiceName | undefined;

/** Within the 30 s that supervisors commonly allow. */
const stopWithinMs = 25_000;

const starters = {
  scanner: async () => (await import('../../services/scanner/index.js')).startScanner,
  dispatcher: async () => (await import('../../services/dispatcher/index.js')).startDispatcher,
  api: async () => (await import('../../services/api/index.js')).startApi,
};

export async function serve(context: Context, only: ServiceChoice, flags: ServerFlags): Promise<void> {
  keepHeapSmall();
  const interrupted = once(context.untilInterrupted(), 'abort');
  // Under `npm start`, one Ctrl-C arrives several times.
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => undefined);
  const hasApi = !only || only === 'api';
  // The usual port is left to the API, so that all three can be started on one machine as they are.
  const settings = await readSettings(context, flags, hasApi ? {} : { port: 0 });
  if (only && !settings.databaseUrl)
    throw new TmError(
      'invalid_config',
      `"tm serve ${only}" needs DATABASE_URL. Plain "tm serve" starts its own PostgreSQL.`,
    );
  if (hasApi) requireKeyOffLoopback(settings);
  const log = createLogger(settings.logLevel);

  let running = await start(only, settings, log);
  const { url } = running;
  const ready = { event: 'ready', url };
  const init = url === defaultServer ? 'tm init' : `tm --server ${url} init`;
  await context.output.event(
    ready,
    () => `Ready at ${url}.${only ? '' : ` Next, in another terminal: ${init}`}`,
  );
  const lost = ({ cluster }: Running) => (cluster ? [cluster.exited.then(() => cluster)] : []);
  for (;;) {
    const cluster = await Promise.race([interrupted.then(() => undefined), ...lost(running)]);
    if (!cluster) break;
    log.error({ logFile: cluster.logFile }, 'the private PostgreSQL has ended; starting it again');
    await running.stop();
    running = await start(only, { ...settings, port: Number(new URL(url).port || 80) }, log);
  }
  setTimeout(() => {
    log.error('the database does not answer; stopping without it');
    process.exit(exitCodes.failed);
  }, stopWithinMs).unref();
  await running.stop();
}

type Running = Service & { cluster?: PrivateCluster };

async function start(only: ServiceChoice, settings: Settings, log: Logger): Promise<Running> {
  const names = only ? [only] : (['scanner', 'dispatcher', 'api'] as const);
  // The code loads while PostgreSQL starts.
  const [cluster] = await Promise.all([
    settings.databaseUrl ? undefined : startPrivateCluster(settings.dataDir),
    ...names.map((name) => starters[name]()),
  ]);
  const shared = { ...settings, databaseUrl: cluster?.url ?? settings.databaseUrl };
  const services: Service[] = [];
  const stop = async () => {
    for (const service of services.toReversed()) await service.stop();
    await cluster?.stop();
  };
  try {
    for (const name of names) {
      const own = only || name === 'api' ? shared : { ...shared, host: '127.0.0.1', port: 0 };
      services.push(await (await starters[name]())(own, log));
    }
    return { url: (services.at(-1) as Service).url, cluster, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
