import type { InlineKeyboardButton } from '@grammyjs/types';
import { isRefusal } from '../patience.js';
import type { Session } from '../session.js';
import type { Kept } from '../state/memory.js';
import { type Words, inert, rich } from '../text/rich.js';

/** What comes of an update. */
export interface Outcome {
  say?: Words;
  buttons?: InlineKeyboardButton[][];
  change?: (kept: Kept) => unknown;
}

/** The change is stored together with the mark that the updates are done, so it is made exactly once. */
export async function conclude(
  { chat, memory }: Session,
  about: { updates: number[]; at?: number },
  work: Promise<Outcome>,
): Promise<void> {
  const { say, buttons, change } = await work.catch((error: unknown): Outcome => {
    if (!isRefusal(error)) throw error;
    return { say: error.code === 'usage' ? error.message : inert(`Nothing was done. ${error.message}`) };
  });
  const sent = say ? await chat.say(rich(say), { replyTo: about.at, buttons }) : [];
  memory.change((kept) => {
    change?.(kept);
    kept.links.push(...sent.map((at) => ({ at })));
    kept.handled.push(...about.updates);
    kept.taking = undefined;
  });
}
