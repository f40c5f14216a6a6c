import pg from 'pg';
import type { Logger } from '../platform/log.js';
import { startLoop } from '../platform/loop.js';
import { clientConfig, fallsBackToPlain } from './address.js';
import { socketOf } from './connections.js';
import type { Channel, Topics } from './topics.js';

/** Carries the notification that each replica sends to itself. */
export const echoChannel = 'tm_echo';

const reconnectAfterMs = 250;
const longestPauseMs = 4000;

export interface ListenerOptions<Name extends Channel> {
  url: string;
  timeoutMs: number;
  channel: Name;
  log: Logger;
  /** Also gets the number of topics that came in the same notification. */
  onTopic: (topic: Topics[Name], amongHowMany: number) => void;
  onEcho: (payload: string) => void;
  /** Called after each connect, since whatever was sent in the gap is lost. */
  onListening: () => void;
}

/** Listens on a connection of its own, which it probes and replaces for as long as it runs. */
export async function listen<Name extends Channel>(
  options: ListenerOptions<Name>,
): Promise<{ stop(): Promise<void> }> {
  const { url, timeoutMs, channel, log, onTopic, onEcho, onListening } = options;
  const config = { ...clientConfig(url, `${channel} listener`, timeoutMs), query_timeout: timeoutMs };
  let client: pg.Client | undefined;

  function drop(): void {
    const dropped = client;
    client = undefined;
    if (!dropped) return;
    // The goodbye is sent, and nothing waits for the other side's.
    void dropped.end();
    socketOf(dropped).destroySoon();
  }

  async function connect(): Promise<void> {
    const fresh = new pg.Client(config);
    client = fresh;
    fresh.on('error', () => loop.runNow());
    fresh.on('notification', ({ channel: heardOn, payload = '' }) => {
      if (heardOn === echoChannel) onEcho(payload);
      else payload.split(' ').forEach((topic, _, all) => onTopic(topic as Topics[Name], all.length));
    });
    await fresh.connect();
    await fresh.query(`LISTEN ${channel}; LISTEN ${echoChannel}`);
    onListening();
  }

  let failures = 0;
  const loop = startLoop('listen', log, timeoutMs, async () => {
    try {
      await (client ? client.query('SELECT') : connect());
      failures = 0;
      return timeoutMs;
    } catch (error) {
      drop();
      if (config.ssl && fallsBackToPlain(url, error)) {
        config.ssl = false;
        return 0;
      }
      if (failures++ === 0) log.warn({ err: error }, 'not listening for notifications; sweeps go on');
      return Math.min(reconnectAfterMs * 2 ** failures, longestPauseMs);
    }
  });
  await loop.firstRun;
  return { stop: () => loop.stop().then(drop) };
}
