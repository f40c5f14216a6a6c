// One attempt's account with the server.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Reservation, WorstCase } from '../../shared/contract/schemas/meter.js';
import type { Usage } from '../../shared/contract/schemas/results.js';
import { retryPassingFaults } from '../connection/retry.js';
import type { Attempt } from '../worker/wrapper.js';

export type Decision = Exclude<Reservation, { verdict: 'wait' }>;

export interface Account {
  /** Waits for as long as the call would fit once others are settled. */
  reserve: (call: number, worstCase: WorstCase, rough: boolean, signal: AbortSignal) => Promise<Decision>;
  /** Never rejects: a call that cannot be settled keeps its reservation. */
  settle: (call: number, usage: Usage) => Promise<void>;
}

const askAgainMs = { first: 25, longest: 500 };
/** Some minutes. Until a call is settled, others may be waiting for its money. */
const settleRetries = 60;

/** A trial has no server, and so no ceiling. */
const unlimited: Account = {
  reserve: (_, { outputTokens }) => Promise.resolve({ verdict: 'granted', outputTokens }),
  settle: () => Promise.resolve(),
};

export async function openAccount({ client, lease, job }: Attempt): Promise<Account> {
  if (!client || !lease) return unlimited;
  const { connection } = client;
  const ours = { runtimeId: job.runtimeId, lease };
  const once = { signal: job.signal, retries: 0 };
  await retryPassingFaults(() => connection.call('meter.open', ours, once), { signal: job.signal });

  return {
    async reserve(call, worstCase, rough, signal) {
      const ask = () => connection.call('meter.reserve', { ...ours, call, worstCase, rough }, once);
      for (let waitMs = askAgainMs.first; ; waitMs = Math.min(waitMs * 2, askAgainMs.longest)) {
        const reservation = await retryPassingFaults(ask, { signal });
        if (reservation.verdict !== 'wait') return reservation;
        await sleep(waitMs * (0.5 + Math.random()), undefined, { signal });
      }
    },
    async settle(call, usage) {
      const patiently = { retries: settleRetries, signal: connection.closing };
      await connection.call('meter.settle', { ...ours, call, usage }, patiently).catch(() => undefined);
    },
  };
}
