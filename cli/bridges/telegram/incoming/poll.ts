// Telegram's updates, in order. The next request confirms them, so it is made only when they are done with.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Update } from '@grammyjs/types';
import type { BotApi } from '../api/bot-api.js';
import { telegramLimits } from '../api/limits.js';
import type { Patience } from '../chat/patience.js';

const pollSeconds = 50;
/** The files of an album come as an update each, and nothing says which is the last. */
const albumGapMs = 1000;

export type Group = [Update, ...Update[]];

/** Yields one update at a time, or all those of an album. */
export async function* pollUpdates(
  api: BotApi,
  patience: Patience,
  signal: AbortSignal,
): AsyncGenerator<Group> {
  // An offset is sent once and never stored: after a quiet week, Telegram numbers anew from a random id.
  let offset: number | undefined;
  let albumSeenTo: number | undefined;
  for (;;) {
    let tries = 0;
    // After a fault a held request would not show for a long time that Telegram is back.
    const updates = await patience.outlast('reading', signal, () =>
      api.call(
        'getUpdates',
        { offset, timeout: tries++ === 0 ? pollSeconds : 1, allowed_updates: ['message', 'callback_query'] },
        signal,
      ),
    );
    offset = undefined;
    const groups = groupAlbums(updates);
    const last = updates.at(-1);
    const mayBeCut = updates.length === telegramLimits.updates && groups.length > 1;
    const mayGrow = albumOf(last) !== undefined && (last?.update_id !== albumSeenTo || mayBeCut);
    for (const group of mayGrow ? groups.slice(0, -1) : groups) {
      yield group;
      offset = (group.at(-1) as Update).update_id + 1;
    }
    albumSeenTo = last?.update_id;
    if (mayGrow) await sleep(albumGapMs, undefined, { signal });
  }
}

function albumOf(update?: Update): string | undefined {
  const { chat, media_group_id: album } = update?.message ?? {};
  return album && `${chat?.id}:${album}`;
}

function groupAlbums(updates: Update[]): Group[] {
  const groups: Group[] = [];
  for (const update of updates) {
    const last = groups.at(-1);
    if (last && albumOf(update) !== undefined && albumOf(update) === albumOf(last[0])) last.push(update);
    else groups.push([update]);
  }
  return groups;
}
