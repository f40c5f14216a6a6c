import type { InlineKeyboardButton } from '@grammyjs/types';
import type { ErrorCode } from '../../../../shared/contract/errors.js';
import { isRefusal } from '../chat/patience.js';
import type { Session } from '../chat/session.js';
import type { Kept } from '../state/memory.js';
import { type Words, inert, rich } from '../text/rich.js';

/** What comes of an update. */
export interface Outcome {
  say?: Words;
  buttons?: InlineKeyboardButton[][];
  change?: (kept: Kept) => unknown;
}

const agentIsGone = 'That agent is your contact no longer. Choose another with /agent.';

/** The server's own mends for these are commands for a terminal. */
const inChatTerms: Partial<Record<ErrorCode, string>> = {
  room_not_found: agentIsGone,
  contact_required: agentIsGone,
  message_not_found: 'The server no longer has this thread. Begin another with /new.',
};

/** The change is stored together with the mark that the updates are done, so it is made exactly once. */
export async function conclude(
  { chat, memory }: Session,
  about: { updates: number[]; at?: number },
  work: Promise<Outcome>,
): Promise<void> {
  const { say, buttons, change } = await work.catch((error: unknown): Outcome => {
    if (!isRefusal(error)) throw error;
    return { say: ['Nothing was done. ', inChatTerms[error.code] ?? inert(error.message)] };
  });
  const sent = say ? await chat.say(rich(say), { replyTo: about.at, buttons }) : [];
  memory.change((kept) => {
    change?.(kept);
    kept.links.push(...sent.map((at) => ({ at })));
    kept.handled.push(...about.updates);
    kept.taking = undefined;
  });
}
