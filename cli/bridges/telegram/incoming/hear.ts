import type { Update } from '@grammyjs/types';
import type { Session } from '../chat/session.js';
import type { PairedChat } from '../state/pairing.js';
import { hearMessage } from './message.js';
import { conclude } from './outcome.js';
import type { Group } from './poll.js';
import { hearPress } from './press.js';

export function isFrom({ id, since }: PairedChat, { message, callback_query: press }: Update): boolean {
  const [said, from] = [message ?? press?.message, (message ?? press)?.from];
  return from?.id === id && said?.chat.id === id && said.message_id > since;
}

/** Resolves when nothing of the updates can be lost any more. */
export async function hear(session: Session, group: Group): Promise<void> {
  const fresh = group.filter(({ update_id }) => !session.memory.kept.handled.includes(update_id));
  const updates = fresh.map(({ update_id }) => update_id);
  const [message, ...album] = fresh.flatMap((update) => update.message ?? []);
  const press = fresh[0]?.callback_query;
  if (message) await hearMessage(session, updates, [message, ...album]);
  else if (press) await conclude(session, { updates }, hearPress(session, press));
}
