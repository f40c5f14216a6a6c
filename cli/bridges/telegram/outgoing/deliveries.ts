// Brings to the chat what comes into its threads: answers, failures, and word that follows later.
import { limits } from '../../../../shared/contract/limits.js';
import type { Message } from '../../../../shared/contract/schemas/messages.js';
import type { FeedEntry } from '../../../../shared/contract/schemas/readers.js';
import { byteLength } from '../../../../shared/text/text.js';
import { describeState } from '../../../output/questions.js';
import { unlessRefused } from '../chat/patience.js';
import type { Session } from '../chat/session.js';
import type { Turn } from '../state/memory.js';
import { inert, rich } from '../text/rich.js';
import { type Piece, textPieces } from './pieces.js';
import { replyPieces } from './reply.js';

/** The position on the server moves only behind what has been sent. */
export async function deliverAll(session: Session, reader: string): Promise<void> {
  const { client, memory, signal } = session;
  for await (const entries of client.readers.follow(reader, { signal })) {
    for (const entry of entries) await deliver(session, entry);
    await client.readers.advance(reader, entries, { signal });
    const passed = entries
      .map(({ message }) => message.messageId)
      .filter((id) => id in memory.kept.delivered);
    if (passed.length > 0) memory.change(({ delivered }) => passed.forEach((id) => delete delivered[id]));
  }
}

async function deliver(session: Session, { kind, message, question }: FeedEntry): Promise<void> {
  const { client, memory, patiently } = session;
  const { messageId, replyTo, payload } = message;
  if (payload.request || payload.erased || memory.kept.delivered[messageId] === 'all') return;
  const about = kind === 'failed' ? question?.messageId : replyTo;
  if (about === undefined) return;
  if (!memory.linkOf(about)) await session.taken;
  const origin = memory.linkOf(about);
  if (!origin) return;
  if (kind === 'failed') {
    const status = await unlessRefused(patiently(() => client.status(about)));
    // A dead letter may have been tried again since.
    if (!status || !['failed', 'expired', 'unanswered'].includes(status.state)) return;
    const words = rich(inert(`No answer from ${origin.place.agent}. It is ${describeState(status)}.`));
    return send(session, [messageId], textPieces(words), origin);
  }
  const parts = await withLaterParts(session, message);
  const ids = parts.map((part) => part.messageId);
  await send(session, ids, replyPieces(session, parts), {
    ...origin,
    place: { ...origin.place, message: messageId },
  });
}

/** The server cuts a long text by its bytes, also within a block of code. All its parts have one time. */
async function withLaterParts(
  { client, patiently }: Session,
  first: Message,
): Promise<[Message, ...Message[]]> {
  const longestCharacterBytes = 4;
  if (byteLength(first.payload.text) <= limits.textBytes - longestCharacterBytes) return [first];
  const paging = { after: first.seq, limit: limits.replyParts - 1 };
  const page = await unlessRefused(patiently(() => client.getHistory(first.conversationId, paging)));
  const isPart = ({ createdAt, replyTo, sender }: Message) =>
    createdAt === first.createdAt && replyTo === first.replyTo && sender.id === first.sender.id;
  return [first, ...(page?.messages.filter(isPart) ?? [])];
}

async function send(session: Session, ids: string[], pieces: Piece[], { at, place }: Turn): Promise<void> {
  const { chat, memory } = session;
  const [messageId = ''] = ids;
  const done = Number(memory.kept.delivered[messageId] ?? 0);
  for (const [index, piece] of pieces.entries()) {
    if (index < done) continue;
    const sent = await piece(chat, index === 0 ? { replyTo: at } : { silent: true });
    memory.change(({ links, delivered }) => {
      links.push(...sent.map((one) => ({ at: one, place })));
      if (index + 1 < pieces.length) delivered[messageId] = index + 1;
      else for (const id of ids) delivered[id] = 'all';
    });
  }
  session.tell({ event: 'delivered', messageId, text: `delivered ${messageId}` });
}
