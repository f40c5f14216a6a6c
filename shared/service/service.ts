import { listen, type ListenerOptions } from '../db/listener.js';
import { endStalledSessions } from '../db/stalled-sessions.js';
import { type ServiceName, type Store, openStore } from './store.js';
import type { Service } from '../platform/http-server.js';
import type { Logger } from '../platform/log.js';
import { type Loop, startLoop } from '../platform/loop.js';
import type { Setbacks } from '../platform/setbacks.js';
import { OwnFaults } from './own-faults.js';
import { announceReplica } from './replicas.js';
import type { Settings } from '../platform/settings.js';

type Topic<Name extends ServiceName> = ListenerOptions<`tm_${Name}`>['onTopic'];

/** What a service is put together from. Its parts stop in the reverse of the order they were added. */
export interface ServiceParts<Name extends ServiceName> {
  store: Store;
  settings: Settings;
  log: Logger;
  ownFaults: OwnFaults;
  setbacks: Setbacks;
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
  const timeoutMs = settings.databaseTimeoutSeconds * 1000;
  const ownFaults = new OwnFaults(name, store.db, timeoutMs);
  const { setbacks } = ownFaults;
  const started = [{ stop: () => store.close() }];
  const stop = async () => {
    for (const part of started.splice(0).reverse()) await part.stop();
  };
  const parts: ServiceParts<Name> = {
    store,
    settings,
    log,
    ownFaults,
    setbacks,
    add(part) {
      started.push(part);
      return part;
    },
    every: (loopName, everyMs, step) => parts.add(startLoop(loopName, log, everyMs, step, setbacks)),
    async follow(onTopic, sweep) {
      const sweeping = parts.every('sweep', settings.sweepMs, sweep);
      const url = settings.listenDatabaseUrl || settings.databaseUrl;
      const { onEcho, beatNow } = parts.add(announceReplica(store.db, ownFaults, log));
      const onListening = () => {
        sweeping.runNow();
        beatNow();
      };
      parts.add(await listen({ url, timeoutMs, channel: `tm_${name}`, log, onTopic, onEcho, onListening }));
    },
  };
  parts.every('disk', 1000, ownFaults.lookAtDisk);
  parts.every('stalls', timeoutMs / 2, async () => {
    const sessions = await endStalledSessions(store.db, timeoutMs);
    if (sessions > 0) log.warn({ sessions }, 'ended the sessions of a replica that has gone silent');
    await ownFaults.lookAtBacklog();
  });
  try {
    return { url: await assemble(parts), stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
