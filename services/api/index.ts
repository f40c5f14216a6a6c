// The API alone decides who may do what. It stores messages, hands out and fences leases, commits
// results, and pushes wake signals.
import { jobKinds } from '../../shared/job-kinds/job-kinds.js';
import { type Service, listenOn } from '../../shared/platform/http-server.js';
import type { Logger } from '../../shared/platform/log.js';
import { startService } from '../../shared/service/service.js';
import type { Settings } from '../../shared/platform/settings.js';
import type { Api } from './call.js';
import { createApp } from './http/app.js';
import { requireKeyOffLoopback } from './http/local.js';
import { createHttpServer } from './http/server.js';
import { Crowds } from './jobs/crowds.js';
import { LeaseBatcher } from './jobs/lease-batcher.js';
import { createRates } from './rates.js';
import { Hub } from './signals/hub.js';
import { Presence, renewPresenceMs } from './signals/presence.js';
import { serveSockets } from './sockets/server.js';
import { sweepForWork } from './signals/wake-sweep.js';

export function startApi(settings: Settings, rootLog: Logger, kinds = jobKinds): Promise<Service> {
  requireKeyOffLoopback(settings);
  return startService('api', settings, rootLog, async (parts) => {
    const { log, ownFaults } = parts;
    const store = { ...parts.store, kinds };
    const hub = new Hub();
    const presence = parts.add(new Presence(store.db));
    const crowds = new Crowds(settings.databaseTimeoutSeconds * 1000);
    const leases = parts.add(new LeaseBatcher(store, settings.leaseSeconds * 1000, crowds));
    const rates = createRates(settings);
    const api: Api = {
      db: store.db,
      queue: store.queue,
      kinds,
      settings,
      log,
      hub,
      presence,
      leases,
      rates,
      ownFaults,
    };

    const { server, cutStragglers } = createHttpServer(createApp(api));
    const sockets = serveSockets(server, api);
    const tokenSweep = parts.every('tokens', 5 * settings.sweepMs, sockets.closeRefused);
    hub.subscribe(['tokens'], () => tokenSweep.runNow());
    parts.every('watchers', settings.sweepMs, sockets.signalRuntimes);
    parts.every('presence', renewPresenceMs, () => presence.renew());
    await parts.follow(
      (topic) => {
        crowds.hear(topic);
        hub.publish(topic);
      },
      () => sweepForWork(api),
    );

    parts.add({
      async stop() {
        hub.close();
        cutStragglers();
        await leases.stop();
        await sockets.closeWithServer();
      },
    });
    return listenOn(server, settings.host, settings.port);
  });
}
