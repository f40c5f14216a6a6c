import { listen, type ListenerOptions } from '../db/listener.js';
import { type ServiceName, type Store, openStore } from './store.js';
import type { Service } from '../platform/http-server.js';
import type { Logger } from '../platform/log.js';
import { type Loop, startLoop } from '../platform/loop.js';
import { announceReplica } from './replicas.js';
import type { Settings } from '../platform/settings.js';

type Topic<Name extends ServiceName> = ListenerOptions<`tm_${Name}`>['onTopic'];

/** What a service is put together from. Its parts stop in the reverse of the order they were added. */
export interface ServiceParts<Name extends ServiceName> {
  store: Store;
  settings: Settings;
  log: Logger;
  add<Part extends { stop(): Promise<void> }>(part: Part): Part;
  every(name: string, everyMs: number, step: () => Promise<number | void>): Loop;
  /** Listens on the service's channel, and runs the sweep that stands in for each lost notification. */
  follow(onTopic: Topic<Name>, sweep: () => Promise<void>): Promise<void>;
}

/** `assemble` returns the service's address. If it fails, what it had started is stopped again. */
export async function startService<Name extends ServiceName>(
  name: Name,
  settings: Settings,
  rootLog: Logger,
  assemble: (parts: ServiceParts<Name>) => Promise<string>,
): Promise<Service> {
  const log = rootLog.child({ service: name });
  const store = await openStore(name, settings, log);
  const started = [{ stop: () => store.close() }];
  const stop = async () => {
    for (const part of started.splice(0).reverse()) await part.stop();
  };
  const parts: ServiceParts<Name> = {
    store,
    settings,
    log,
    add(part) {
      started.push(part);
      return part;
    },
    every: (loopName, everyMs, step) => parts.add(startLoop(loopName, log, everyMs, step)),
    async follow(onTopic, sweep) {
      const sweeping = parts.every('sweep', settings.sweepMs, sweep);
      const url = settings.listenDatabaseUrl || settings.databaseUrl;
      const timeoutMs = settings.databaseTimeoutSeconds * 1000;
      const { onEcho, beatNow } = parts.add(announceReplica(store.db, name, log));
      const onListening = () => {
        sweeping.runNow();
        beatNow();
      };
      parts.add(await listen({ url, timeoutMs, channel: `tm_${name}`, log, onTopic, onEcho, onListening }));
    },
  };
  try {
    return { url: await assemble(parts), stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
