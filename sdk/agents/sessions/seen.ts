// What a session has seen of its thread.
import { limits } from '../../../shared/contract/limits.js';
import type { Message } from '../../../shared/contract/schemas/messages.js';
import type { HandlerResult } from '../../../shared/contract/schemas/results.js';
import type { Session } from './store.js';

const startChars = 80;

/** Its own replies it has seen too. They are known by their words, since another worker may have given the reply. */
export function unseenBy(session: Session | undefined, thread: Message[]): Message[] {
  if (!session) return thread;
  const isOwn = ({ replyTo, payload }: Message) =>
    session.replies.some(({ to, start }) => to === replyTo && payload.text.startsWith(start));
  return thread.filter((message) => BigInt(message.seq) > BigInt(session.seenSeq) && !isOwn(message));
}

/** The session once it has been given these messages. */
export function afterPrompt(id: string, before: Session | undefined, given: Message[]): Session {
  const seqs = [before?.seenSeq ?? '0', ...given.map(({ seq }) => seq)].map(BigInt);
  const seenSeq = String(seqs.reduce((latest, seq) => (seq > latest ? seq : latest)));
  const erased = given.filter(({ payload }) => payload.erased).map(({ seq }) => seq);
  const erasedSeqs = [...new Set([...(before?.erasedSeqs ?? []), ...erased])];
  return { id, seenSeq, replies: before?.replies ?? [], ...(erasedSeqs.length > 0 && { erasedSeqs }) };
}

/** Whether it may still know what has been erased since. It may have heard any message, such as an answer in mid-run. */
export function knowsErased({ erasedSeqs = [] }: Session, thread: Message[]): boolean {
  return thread.some(({ seq, payload }) => payload.erased && !erasedSeqs.includes(seq));
}

export function afterReply(session: Session, to: string, { reply, replyParts }: HandlerResult): Session {
  const parts = replyParts ?? (reply === undefined ? [] : [reply]);
  const replies = [...session.replies, ...parts.map((text) => ({ to, start: text.slice(0, startChars) }))];
  return { ...session, replies: replies.slice(-limits.pageItems) };
}
