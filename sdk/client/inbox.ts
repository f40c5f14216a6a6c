import { setTimeout as sleep } from 'node:timers/promises';
import type { Input } from '../../shared/contract/endpoints.js';
import { hasCode } from '../../shared/contract/errors.js';
import { limits } from '../../shared/contract/limits.js';
import type { Page } from '../../shared/contract/schemas/messages.js';
import { msUntil } from '../../shared/async/time.js';
import { type Connection, quickRetries } from '../connection/connection.js';
import { retryPassingFaults } from '../connection/retry.js';

/** If the server has no place for another waiting request, the waiting is done here. */
export async function waitForInbox(
  connection: Connection,
  { waitMs = 0, ...paging }: Input<'inbox.read'>,
  signal?: AbortSignal,
): Promise<Page> {
  if (!(waitMs > 0)) return connection.call('inbox.read', { ...paging, waitMs }, { signal });
  const until = performance.now() + waitMs;
  const timeLeft = () => msUntil(until);
  const { closing } = connection;

  async function read(): Promise<Page | undefined> {
    closing.throwIfAborted();
    const input = { ...paging, waitMs: Math.min(timeLeft(), limits.longPollMs) };
    try {
      return await connection.call('inbox.read', input, { signal, retries: 0 });
    } catch (error) {
      if (!hasCode(error, 'rate_limited') || input.waitMs === 0) throw error;
      const pauseMs = Math.min((error.retryAfterMs ?? 1000) * (1 + Math.random()), timeLeft());
      return sleep(pauseMs, undefined, { signal }).catch(() => void signal?.throwIfAborted());
    }
  }

  for (;;) {
    const page = await retryPassingFaults(read, { signal, retries: quickRetries });
    if (page && (page.messages.length > 0 || timeLeft() === 0)) return page;
  }
}
