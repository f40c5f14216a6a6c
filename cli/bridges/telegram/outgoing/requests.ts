// Keeps the chat's cards in step with what waits for this person, whoever asked the agent and from where.
import { limits } from '../../../../shared/contract/limits.js';
import type { PersonRequest } from '../../../../shared/contract/schemas/requests.js';
import { quote } from '../../../../shared/text/text.js';
import { describeRequestEnd } from '../../../output/requests.js';
import { writePress } from '../chat/buttons.js';
import { isRefusal, unlessRefused } from '../chat/patience.js';
import type { Session } from '../chat/session.js';
import type { Card } from '../state/memory.js';
import { orElse } from './pieces.js';
import { cardButtons, cardPieces } from './request-card.js';

/** The server ends a wait only when the first request changes, so those behind it are looked for. */
const lookMs = 2000;

export async function showRequests(session: Session): Promise<void> {
  const { client, memory, signal, patiently } = session;
  for (let input: { first?: string; waitMs: number } = { waitMs: 0 }; ;) {
    const waiting = await patiently(() =>
      client.requests.list({ ...input, limit: limits.pageItems, signal }),
    );
    const ids = waiting.map(({ messageId }) => messageId);
    for (const card of memory.kept.cards) if (!ids.includes(card.request)) await takeDown(session, card);
    for (const request of waiting) await show(session, request);
    input = { first: ids[0], waitMs: ids.length > 0 ? lookMs : limits.longPollMs };
  }
}

async function show(session: Session, request: PersonRequest): Promise<void> {
  const { chat, memory } = session;
  const { messageId, about, action, allowText } = request;
  const known = memory.kept.cards.find((card) => card.request === messageId);
  if (known?.at !== undefined) return;
  if (!memory.linkOf(about.messageId)) await session.taken;
  const card: Card = known ?? { request: messageId, pieces: 0 };
  const pieces = cardPieces(request);
  function note(sent: number[], isLast: boolean): void {
    memory.change(({ cards, links }) => {
      if (!cards.includes(card)) cards.push(card);
      links.push(...sent.map((at) => ({ at, request: messageId })));
      card.pieces++;
      if (isLast) card.at = sent.at(-1);
    });
  }
  try {
    for (const piece of pieces.slice(card.pieces)) {
      const isLast = piece === pieces.at(-1);
      const place = card.pieces === 0 ? { replyTo: memory.linkOf(about.messageId)?.at } : { silent: true };
      const sent = await piece(chat, { ...place, buttons: isLast ? cardButtons(request) : undefined });
      if (isLast && !action && allowText) card.listensIn = about.messageId;
      note(sent, isLast);
    }
  } catch (error) {
    if (!isRefusal(error)) throw error;
    // What could not be shown whole gets no buttons.
    const refused = orElse(
      () => Promise.reject(error),
      `A request of ${request.agent.name}`,
      `tm approvals ${messageId}`,
    );
    note(await refused(chat, {}), true);
  }
  session.tell({ event: 'request_shown', messageId, text: `showed the request ${messageId}` });
}

/** How it ended takes the place of its buttons, and its text stays as it was judged. */
async function takeDown({ client, chat, memory, patiently }: Session, card: Card): Promise<void> {
  const ended = await unlessRefused(patiently(() => client.requests.get(card.request)));
  const text = quote(
    ended && ended.state !== 'waiting' ? describeRequestEnd(ended) : 'It waits no longer.',
    60,
  );
  if (card.at) await chat.setButtons(card.at, [[{ text, callback_data: writePress({ ended: true }) }]]);
  memory.change((kept) => (kept.cards = kept.cards.filter((other) => other !== card)));
}
