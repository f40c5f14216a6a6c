// Starts jobs, as far as the standing grant has room for them.
import type { FetchedTicket } from '../../../shared/jobs/fetch-tickets.js';
import type { LoadedJob } from '../../../shared/jobs/job-row.js';
import type { RuntimeWork } from '../../../shared/jobs/runtime-work.js';
import { conclude, queueJob, startJob } from '../../../shared/jobs/transitions.js';
import { verdictOnUnwanted } from '../../../shared/jobs/verdict.js';
import { lineageOf } from '../../../shared/messages/lineage.js';
import { metrics } from '../../../shared/service/metrics.js';
import { endOf, hourMs, later } from '../../../shared/async/time.js';
import { type Grant, budgetRoom, standingGrant } from '../../../shared/runtimes/grant.js';
import { countJobs } from '../../../shared/runtimes/runtime-row.js';
import { readSenderCalls, sendersOverShare } from '../../../shared/runtimes/usage.js';
import type { Attempt } from './attempts.js';
import { lockChainCalls } from './chain-calls.js';
import { startFreeJobs } from './free-jobs.js';
import type { UsageTally } from './usage-tally.js';

/** Each fetch that yields only unwanted jobs is followed by a larger one. After the last, the workers are woken to go on. */
const extraPerFetch = [0, 0, 8, 64, 256];

/** Tickets were fetched before it was known that all could start. The transaction must be made again without. */
export class FetchedTooEarly extends Error {}

/**
 * Returns a new lease for as many of the owners as there are jobs and room for. `early` is what a
 * fetch for all of the owners gave, if one went along with the lock.
 */
export async function claimJobs(
  work: RuntimeWork,
  tally: UsageTally,
  { owners, leaseMs, early }: { owners: string[]; leaseMs: number; early?: FetchedTicket[] },
): Promise<Attempt[]> {
  const { runtime, now } = work;
  const hasWork = () => owners.length > 0 && countJobs(runtime, 'queued') > 0;
  const free = hasWork() ? await startFreeJobs(work, owners.length) : [];
  if (early && free.length > 0) throw new FetchedTooEarly();
  const grant = standingGrant(runtime.grant, now);
  const mayGoOn = hasWork();
  const room =
    grant && mayGoOn
      ? Math.min(grant.leases - countJobs(runtime, 'running'), budgetRoom(grant, tally.spent))
      : 0;
  const wanted = Math.max(0, Math.min(owners.length - free.length, room));
  if (early && (early.length > wanted || work.hasUnsentTickets)) throw new FetchedTooEarly();

  const jobs = grant && wanted > 0 ? await startJobs(work, grant, wanted, early) : [];
  const attempts = [...free, ...jobs].map((job, index): Attempt => {
    runtime.lastLease = String(BigInt(runtime.lastLease) + 1n);
    const terms = work.kinds.isFree(job) ? undefined : grant;
    const attempt = {
      version: runtime.lastLease,
      owner: owners[index] as string,
      jobId: job.id,
      claimedAt: now,
      expiresAt: later(now, leaseMs),
      reservedTokens: terms?.tokens?.reserve ?? 0,
      reservedCostMicros: terms?.costMicros?.reserve ?? 0,
      endedAt: null,
      finishDigest: null,
      finishAnswer: null,
    };
    tally.started(attempt, job);
    if (terms && job.calls === 1)
      metrics.timeToClaim.observe(Math.max(0, now.getTime() - job.message.createdAt) / 1000);
    return attempt;
  });
  // So that the dispatcher grants more, or says why the rest must wait and until when.
  if (mayGoOn && (grant ? budgetRoom(grant, tally.spent) === 0 : !runtime.hold)) work.callDispatcher();
  return attempts;
}

async function startJobs(
  work: RuntimeWork,
  { callsPerSender: share }: Grant,
  wanted: number,
  early?: FetchedTicket[],
): Promise<LoadedJob[]> {
  const { tx, runtime, now } = work;
  const senderCalls =
    share === undefined ? new Map<string, number>() : await readSenderCalls(tx, runtime.id, now);
  const started: LoadedJob[] = [];
  for (const [round, extra] of extraPerFetch.entries()) {
    const count = wanted - started.length + extra;
    const tickets =
      round === 0 && early ? early : await work.fetchTickets(count, sendersOverShare(senderCalls, share));
    const jobs = await keepWanted(work, tickets);
    const chainCalls = await lockChainCalls(work, jobs);
    const holdsChains = chainCalls.size > 0;
    for (const job of jobs) {
      const [ofSender, ofChain] = [senderCalls.get(job.senderId) ?? 0, chainCalls.get(job.chainId) ?? 0];
      const { maxCalls } = lineageOf(job.message);
      if (started.length === wanted) {
        queueJob(work, job);
      } else if (ofChain >= maxCalls) {
        await conclude(work, job, {
          move: 'end',
          state: 'failed',
          error: `Its chain has used all of its ${maxCalls} calls.`,
          reason: 'chain_limit',
        });
      } else if (share !== undefined && ofSender >= share) {
        queueJob(work, job, { deferredUntil: endOf(now, hourMs) });
      } else {
        startJob(work, job);
        await work.kinds.of(job).start?.(work, job);
        started.push(job);
        chainCalls.set(job.chainId, ofChain + 1);
        senderCalls.set(job.senderId, ofSender + 1);
        if (ofSender + 1 === share) work.callDispatcher();
      }
    }
    if (tickets.length < count || started.length === wanted) return started;
    if (holdsChains) break;
  }
  work.offer();
  return started;
}

/** In their order. Concludes at no cost the jobs that access, a cancel, a deadline or their kind now rule out. */
async function keepWanted(work: RuntimeWork, tickets: FetchedTicket[]): Promise<LoadedJob[]> {
  const jobs: LoadedJob[] = [];
  for (const { id, retryCount, job: stored } of tickets) {
    const job = stored && work.keep(stored);
    // pg-boss offers a running job's ticket again after a day.
    if (job?.ticketId !== id || job.state !== 'queued') {
      work.dropTicket(id);
      continue;
    }
    job.ticketRetry = retryCount;
    const verdict = verdictOnUnwanted(job, work.now) ?? (await work.kinds.of(job).holdBack(work, job));
    if (verdict) await conclude(work, job, verdict);
    else jobs.push(job);
  }
  return jobs.sort((a, b) => b.priority - a.priority);
}
