import { z } from 'zod';
import { TmError } from '../../../shared/contract/errors.js';
import { limits } from '../../../shared/contract/limits.js';
import { id, key } from '../../../shared/contract/schemas/primitives.js';
import { strict, validate } from '../../../shared/contract/validate.js';
import type { Call } from '../call.js';
import { findFollowed } from '../progress/read.js';

const followed = z.union([strict({ messageId: id }), strict({ agent: key })], 'give messageId or agent');

/** One socket's subscriptions to progress, which end with the call's signal. */
export function followProgress(call: Call, signal: (id: string) => void) {
  let subscriptions: Map<string, () => void> | undefined;

  async function follow(what: unknown): Promise<string> {
    const id = await findFollowed(call, validate(followed, what));
    if (call.signal.aborted || subscriptions?.has(id)) return id;
    if (!subscriptions) call.signal.addEventListener('abort', () => subscriptions?.forEach((end) => end()));
    subscriptions ??= new Map();
    if (subscriptions.size >= limits.followsPerSocket)
      throw new TmError(
        'invalid_request',
        `One socket follows at most ${limits.followsPerSocket} things. Unfollow one.`,
      );
    subscriptions.set(
      id,
      call.hub.subscribe([`progress:${id}`], () => signal(id)),
    );
    return id;
  }

  function unfollow(id: string): void {
    subscriptions?.get(id)?.();
    subscriptions?.delete(id);
  }

  return { follow, unfollow };
}
