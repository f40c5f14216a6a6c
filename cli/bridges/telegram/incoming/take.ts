// Stores a message of the chat on the server, exactly once.
import type { Session } from '../chat/session.js';
import type { Place, Taking } from '../state/memory.js';
import { fileOf } from './files.js';
import { type Outcome, conclude } from './outcome.js';

/**
 * It is written down first, and a bridge that was killed begins with it. So the repeat is the very same
 * send, which its key makes harmless, and is made even if Telegram has dropped the update by then.
 */
export function take(session: Session, taking: Taking): Promise<void> {
  const { updates, messages, to } = taking;
  session.memory.change((kept) => (kept.taking = taking));
  const work = 'request' in to ? answer(session, taking, to.request) : ask(session, taking, to);
  return (session.taken = conclude(session, { updates, at: messages[0].message_id }, work));
}

async function ask(session: Session, { updates, messages, text }: Taking, place: Place): Promise<Outcome> {
  const { client, api, signal, patiently } = session;
  const files: { name: string; data: Buffer }[] = [];
  for (const { id, name } of messages.flatMap((message) => fileOf(message) ?? []))
    files.push({ name, data: await patiently(() => api.download(id, signal)) });
  const at = messages[0].message_id;
  // An update's id alone could come again, when Telegram numbers them anew.
  const key = `telegram:${api.botId}:${updates[0]}:${at}`;
  const options = {
    kind: 'question' as const,
    key,
    replyTo: place.message,
    files,
    signal,
    chain: ownChain(),
  };
  const { messageId } = await patiently(() => client.send(place.room, text, options));
  const asked = { ...place, thread: place.thread ?? messageId, message: messageId };
  session.tell({ event: 'asked', messageId, text: `asked ${place.agent}: ${messageId}` });
  return {
    change(kept) {
      kept.current = asked;
      kept.turns.push({ at, place: asked });
      kept.links.push(
        ...messages.map(({ message_id }) => ({ at: message_id, place: asked, asked: true as const })),
      );
      session.asked.ring();
    },
  };
}

async function answer(
  { client, patiently }: Session,
  { text, messages }: Taking,
  request: string,
): Promise<Outcome> {
  await patiently(() => client.requests.answer(request, { text, chain: ownChain() }));
  return { change: (kept) => kept.links.push({ at: messages[0].message_id, request }) };
}

/** A bridge that an agent's job has started can approve nothing. */
export const ownChain = () => process.env.TM_CHAIN || undefined;
