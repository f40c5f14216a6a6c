import pg from 'pg';
import type { Logger } from '../platform/log.js';
import { startLoop } from '../platform/loop.js';
import type { Channel, Topics } from './topics.js';

/** Carries the notification that each replica sends to itself. */
export const echoChannel = 'tm_echo';

const probeEveryMs = 15_000;
const reconnectAfterMs = 500;

export interface ListenerOptions<Name extends Channel> {
  url: string;
  channel: Name;
  log: Logger;
  onTopic: (topic: Topics[Name]) => void;
  onEcho: (payload: string) => void;
  /** Called after each connect, since whatever was sent in the gap is lost. */
  onListening: () => void;
}

/** Listens on a connection of its own, which it probes and replaces for as long as it runs. */
export async function listen<Name extends Channel>(
  options: ListenerOptions<Name>,
): Promise<{ stop(): Promise<void> }> {
  const { url, channel, log, onTopic, onEcho, onListening } = options;
  let client: pg.Client | undefined;

  async function drop(): Promise<void> {
    const dropped = client;
    client = undefined;
    await dropped?.end();
  }

  async function connect(): Promise<void> {
    const fresh = new pg.Client({
      connectionString: url,
      application_name: `${channel} listener`,
      keepAlive: true,
      connectionTimeoutMillis: 10_000,
      query_timeout: 10_000,
    });
    client = fresh;
    fresh.on('error', () => loop.runNow());
    fresh.on('notification', ({ channel: heardOn, payload = '' }) => {
      if (heardOn === echoChannel) onEcho(payload);
      else payload.split(' ').forEach((topic) => onTopic(topic as Topics[Name]));
    });
    await fresh.connect();
    await fresh.query(`LISTEN ${channel}; LISTEN ${echoChannel}`);
    onListening();
  }

  let warned = false;
  const loop = startLoop('listen', log, probeEveryMs, async () => {
    try {
      await (client ? client.query('SELECT') : connect());
      warned = false;
      return probeEveryMs;
    } catch (error) {
      if (!warned) log.warn({ err: error }, 'not listening for notifications; sweeps go on');
      warned = true;
      await drop();
      return reconnectAfterMs;
    }
  });
  await loop.firstRun;
  return { stop: () => loop.stop().then(drop) };
}
