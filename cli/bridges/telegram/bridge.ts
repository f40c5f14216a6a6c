// The bridge's life: it listens for a code, and serves one chat at a time.
import type { TerminalMessage } from '../../../sdk/client/terminal-message.js';
import { Bell } from '../../../shared/async/bell.js';
import type { Identity } from '../../../shared/contract/schemas/identities.js';
import { quote } from '../../../shared/text/text.js';
import type { BotApi } from './api/bot-api.js';
import { pacer } from './api/pace.js';
import { Chat } from './chat/chat.js';
import { currentPlace, offerAgents } from './incoming/agents.js';
import { help, menu } from './incoming/commands.js';
import { hear, isFrom } from './incoming/hear.js';
import { conclude } from './incoming/outcome.js';
import { type Group, pollUpdates } from './incoming/poll.js';
import { take } from './incoming/take.js';
import { deliverAll } from './outgoing/deliveries.js';
import { showRequests } from './outgoing/requests.js';
import { followTurns } from './outgoing/turns.js';
import type { Patience } from './chat/patience.js';
import type { BridgeEvent, Session } from './chat/session.js';
import { Memory } from './state/memory.js';
import type { PairedChat, Pairing } from './state/pairing.js';
import { inert } from './text/rich.js';

export interface Bridge {
  client: TerminalMessage;
  me: Identity;
  api: BotApi;
  /** The name of its position on the server. */
  reader: string;
  folder: string;
  pairing: Pairing;
  patience: Patience;
  paceMs: number;
  firstAgent?: string;
  tell: (event: BridgeEvent) => void;
}

const isSame = (one?: PairedChat, other?: PairedChat) => one?.id === other?.id && one?.since === other?.since;

/** Returns when `stop` has fired or the pairing has changed. */
export async function serve(bridge: Bridge, stop: AbortSignal): Promise<void> {
  const { api, patience, pairing, tell } = bridge;
  const paired = pairing.chat;
  const over = new AbortController();
  const signal = AbortSignal.any([stop, over.signal]);

  function requireSamePairing(): void {
    if (!isSame(paired, pairing.chat)) over.abort();
    signal.throwIfAborted();
  }

  const session = paired && openSession(bridge, paired, signal, requireSamePairing);

  async function listen(): Promise<void> {
    if (session) await session.taken;
    if (session && session.memory.kept.greeted !== paired.since) await greet(session, bridge.me, paired);
    for await (const group of pollUpdates(api, patience, signal)) await route(group);
  }

  async function route(group: Group): Promise<void> {
    const [update] = group;
    const accepted = update.message && pairing.accept(update.message);
    if (accepted)
      tell({ event: 'paired', chatId: accepted.id, text: `Paired with ${quote(accepted.name)}.` });
    requireSamePairing();
    if (session && isFrom(paired, update)) await hear(session, group);
  }

  const { taking } = session?.memory.kept ?? {};
  if (session && taking) void take(session, taking);
  const beside = session
    ? [deliverAll(session, bridge.reader), showRequests(session), followTurns(session)]
    : [];
  const parts = [listen(), ...beside];
  try {
    await Promise.race(parts);
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    over.abort();
    await Promise.allSettled(parts);
  }
}

function openSession(
  bridge: Bridge,
  { id, since }: PairedChat,
  signal: AbortSignal,
  check: () => void,
): Session {
  const { client, api, patience, firstAgent, tell } = bridge;
  const paced = pacer(bridge.paceMs);
  const memory = new Memory(bridge.folder, `${api.botId}:${id}`);
  // No button from before the pairing is heard, so what still waits is shown again.
  memory.kept.cards = memory.kept.cards.filter(({ at }) => at === undefined || at > since);
  return {
    client,
    api,
    signal,
    firstAgent,
    tell,
    chat: new Chat(id, { api, patience, signal, turn: () => paced(signal).then(check) }),
    memory,
    asked: new Bell(),
    taken: Promise.resolve(),
    patiently: (action) => patience.outlast('calling the server', signal, action),
  };
}

async function greet(session: Session, me: Identity, { since }: PairedChat): Promise<void> {
  await session.chat.setMenu(menu);
  const place = await currentPlace(session);
  const { say = '', buttons } = place
    ? { say: ['You are talking to ', inert(place.agent, { bold: true }), '.'] }
    : await offerAgents(session, 'With which agent will you begin?');
  const greeting = [inert(`This chat now speaks as ${me.name}.`), `\n\n${help}\n\n`, say];
  await conclude(
    session,
    { updates: [] },
    Promise.resolve({ say: greeting, buttons, change: (kept) => (kept.greeted = since) }),
  );
}
