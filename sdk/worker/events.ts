import type { JobState } from '../../shared/contract/schemas/jobs.js';

interface AboutJob {
  jobKey: string;
  attempt: number;
  step: number;
}

export type WorkerEvent =
  | {
      event: 'ready';
      runtimeId: string;
      workerId: string;
      name: string;
      /** Whether this start made the runtime. Only then is there a `backlog`. */
      created: boolean;
      backlog: { messages: number; questions: number };
      otherRuntimes: string[];
      transport: 'socket' | 'http';
    }
  | (AboutJob & { event: 'claimed'; from: string; planning?: true; task?: string })
  | (AboutJob & { event: 'completed'; replyMessageId?: string; check?: { name: string; passed: boolean } })
  | (AboutJob & {
      event: 'failed';
      cause: string;
      message: string;
      /** The handler's own output. It is never sent to the server. */
      detail?: string;
      /** `queued` if it will be tried again. */
      state: JobState;
    })
  | (AboutJob & { event: 'paused'; message: string })
  | (AboutJob & { event: 'skipped' | 'suspended' | 'handed_back' | 'cancelled' | 'expired' | 'lease_lost' })
  /** A passing fault has begun. The worker keeps trying, and says `recovered` when it is over. */
  | { event: 'fault'; code: string; message: string }
  | { event: 'warning'; message: string }
  | { event: 'recovered' }
  | { event: 'stopped' };
