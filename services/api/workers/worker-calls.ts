import { v4 as randomId } from 'uuid';
import { TmError } from '../../../shared/contract/errors.js';
import { requireFewFiles } from '../../../shared/files/uploads.js';
import type { Operations } from '../call.js';
import { requireAgent } from '../runtimes/find.js';
import { holdUntil } from '../signals/hold.js';
import { heartbeat } from './heartbeat.js';

export const workerOperations = {
  async 'jobs.claim'({ runtimeId, owner = randomId(), holder, waitMs, workerId }, call) {
    const { leases, presence, caller, signal } = call;
    requireAgent(caller);
    const worker = workerId === undefined ? undefined : { runtimeId, workerId };
    let present = false;
    const job = await holdUntil(call, {
      topics: [`wake:${runtimeId}`],
      waitMs,
      // The sweep for work publishes that topic too.
      lookEveryMs: Infinity,
      looksAreBatched: true,
      async look() {
        const { claimed = null } = await leases.submit(caller, runtimeId, { owner, holder });
        if (worker && !present) await presence.seen(worker, waitMs);
        present = true;
        return claimed;
      },
      isNews: (claimed) => claimed !== null,
    });
    if (!signal.aborted) return { job };
    // Nobody is there to run it, and the next worker should not have to wait for the lease to lapse.
    if (job)
      await leases.submit(caller, runtimeId, {
        finish: { lease: job.lease, outcome: { type: 'stopped' } },
      });
    if (worker) await presence.leave(worker);
    return { job: null };
  },

  async 'jobs.heartbeat'({ runtimeId, lease, workerId }, call) {
    requireAgent(call.caller);
    const renewed = await heartbeat(call, runtimeId, lease);
    if (workerId) await call.presence.seen({ runtimeId, workerId }, renewed.leaseMs);
    return renewed;
  },

  async 'jobs.finish'({ runtimeId, lease, outcome, next }, { leases, caller, settings }) {
    requireAgent(caller);
    if (outcome.type === 'result') requireFewFiles(outcome.result.files, settings);
    const { finished, claimed } = await leases.submit(caller, runtimeId, {
      finish: { lease, outcome },
      ...next,
    });
    if (!finished) throw new TmError('internal', 'The finish was not carried out.');
    return { ...finished, next: claimed };
  },
} satisfies Partial<Operations>;
