import { setTimeout as sleep } from 'node:timers/promises';
import { isPassingFault, messageOf } from '../../shared/contract/errors.js';
import type { TerminalMessage } from '../client/terminal-message.js';
import type { Worktrees } from '../git/worktrees.js';
import { handlerLimits } from './handler-limits.js';
import type { WorkerLife } from './life.js';

const everyMs = 600_000;

/** Removes the runtime's idle worktrees now and then, until the signal fires. It never rejects. */
export async function keepTidy(
  { repository }: Worktrees,
  { client, life, runtimeId }: { client: TerminalMessage; life: WorkerLife; runtimeId: string },
  signal: AbortSignal,
): Promise<void> {
  const { tidyUp } = await import('../git/tidy.js');
  const { worktreeIdleHours, worktreesKept: mostKept } = handlerLimits;
  const rules = { runtimeId, idleMs: worktreeIdleHours * 3_600_000, mostKept, signal };
  while (!signal.aborted) {
    await tidyUp(repository, client, rules).catch((error: unknown) => {
      if (isPassingFault(error) || signal.aborted) return;
      life.emit({ event: 'warning', message: `Idle worktrees could not be removed: ${messageOf(error)}` });
    });
    await sleep(everyMs, undefined, { signal }).catch(() => undefined);
  }
}
