// `tm telegram run`: checks what it was given, says that it is ready, and serves until it is stopped.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { type Lock, acquireLock } from '../../../sdk/lock/lock.js';
import { TmError, hasCode } from '../../../shared/contract/errors.js';
import type { Context } from '../../framework/context.js';
import { keepHeapSmall } from '../../framework/small-heap.js';
import { localTime } from '../../output/format.js';
import { BotApi } from './api/bot-api.js';
import { serve } from './bridge.js';
import { agentNamed, listAgents } from './incoming/agents.js';
import { pairingOf } from './pair.js';
import { Patience } from './chat/patience.js';
import type { BridgeEvent } from './chat/session.js';
import { botToken, readerOf } from './settings.js';
import { describeInvitation } from './state/pairing.js';

export interface RunFlags {
  agent?: string;
  apiRoot: string;
  pace: number;
}

/** For a bridge that is just being replaced to stop. */
const handoverMs = 3000;
const firstCallMs = 10_000;

export async function runTelegram(context: Context, flags: RunFlags): Promise<void> {
  const { client, output } = context;
  const token = botToken(process.env);
  const api = new BotApi(flags.apiRoot, token);
  keepHeapSmall();
  const stop = context.untilInterrupted();
  const { me, folder, pairing } = await pairingOf(context);
  if (flags.agent !== undefined && !agentNamed(await listAgents(client), flags.agent))
    throw new TmError(
      'usage',
      `"${flags.agent}" is not the name of one agent among your contacts. See "${context.tm} contacts list".`,
    );

  const say = (event: BridgeEvent) => void output.event(event, () => event.text);
  const tell = (event: BridgeEvent) =>
    void output.event(event, () => `${localTime(new Date(), { seconds: true })}  ${event.text}`);
  const reader = readerOf(token);
  let reporting: Promise<unknown> = Promise.resolve();
  const report = (fault?: string) =>
    (reporting = reporting.then(() => client.readers.report(reader, fault ?? null)).catch(() => undefined));
  const patience = new Patience((fault) => {
    tell(
      fault
        ? { event: 'failing', text: `${fault} The bridge keeps trying.` }
        : { event: 'recovered', text: 'The bridge works again.' },
    );
    void report(fault);
  });

  const lock = await lockFolder(folder);
  try {
    pairing.useBot(api.botId, await usernameOf(api));
    await client.readers.open(reader);
    await report();
    const { bot, chat } = pairing;
    if (!chat) {
      const invitation = pairing.invite({ keep: true });
      const again = `For another, with a QR code: ${context.tm} telegram pair`;
      say({
        event: 'pairing',
        private: true,
        ...invitation,
        text: `${describeInvitation(invitation)} ${again}`,
      });
    }
    const name = bot?.username ? `@${bot.username}` : 'The bot';
    say({
      event: 'ready',
      bot: bot?.username,
      paired: chat !== undefined,
      text: `${name} is listening${chat ? ` to ${chat.name}` : ''}.`,
    });
    const bridge = {
      client,
      me,
      api,
      reader,
      folder,
      pairing,
      patience,
      tell,
      paceMs: flags.pace,
      firstAgent: flags.agent,
    };
    while (!stop.aborted) await serve(bridge, stop);
  } finally {
    lock.release();
  }
}

/** A machine that starts with no network still gets its bridge. A wrong token does not. */
async function usernameOf(api: BotApi): Promise<string | undefined> {
  const signal = AbortSignal.timeout(firstCallMs);
  try {
    return (await api.call('getMe', undefined, signal)).username;
  } catch (error) {
    if (signal.aborted || hasCode(error, 'telegram_unavailable')) return undefined;
    throw error;
  }
}

async function lockFolder(folder: string): Promise<Lock> {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const signal = AbortSignal.timeout(handoverMs);
  return acquireLock(join(folder, 'lock'), signal).catch((error: unknown) => {
    if (!signal.aborted) throw error;
    throw new TmError(
      'telegram_running',
      'Your Telegram bridge is already running on this machine, perhaps under "tm up".',
    );
  });
}
