import { useMemo } from 'preact/hooks';
import { type AttemptProgress, addBatch } from './progress.js';
import { type Live, useLive } from './use-live.js';
import { useViewer } from './viewer.js';

export interface Progress {
  attempts: AttemptProgress[];
  /** Whether the message's jobs have all ended. */
  ended: boolean;
}

/** For a signal that was lost. */
const lookAtOpenEveryMs = 3000;

/** What the jobs for a message have reported, and then more as it comes. */
export function useProgress(messageId: string): Live<Progress> {
  const viewer = useViewer();
  const held = useMemo(() => ({ after: '0', attempts: [] as AttemptProgress[] }), [viewer, messageId]);

  async function readOn(): Promise<Progress> {
    for (;;) {
      const page = await viewer.call('progress.ofMessage', { messageId, after: held.after });
      held.after = page.next;
      held.attempts = page.batches.reduce(addBatch, held.attempts);
      if (!page.more) return { attempts: held.attempts, ended: page.ended };
    }
  }

  return useLive(
    readOn,
    [messageId],
    ({ ended }) => (ended ? undefined : lookAtOpenEveryMs),
    (onSignal) => viewer.followed.follow(messageId, onSignal),
  );
}
