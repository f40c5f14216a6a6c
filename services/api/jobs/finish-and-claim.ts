// One transaction under a runtime's lock: the finishes first, then the claims that they make room for.
import { TmError } from '../../../shared/contract/errors.js';
import type { AttemptOutcome, ClaimedJob, Lease } from '../../../shared/contract/schemas/jobs.js';
import { usageOf } from '../../../shared/jobs/attempt-usage.js';
import { fetchTickets } from '../../../shared/jobs/fetch-tickets.js';
import type { LoadedJob } from '../../../shared/jobs/job-row.js';
import { type JobStore, RuntimeWork } from '../../../shared/jobs/runtime-work.js';
import { QuestionOvertaken } from '../../../shared/questions/settle.js';
import { countJobs, runtimeNotFound } from '../../../shared/runtimes/runtime-row.js';
import { spentAsOf } from '../../../shared/runtimes/usage.js';
import { digestOf } from '../digest.js';
import { tokenRefused } from '../authenticate.js';
import { reportOf } from './attempt-report.js';
import { type Attempt, type Finished, isLive, leaseLost, writingAttempts } from './attempts.js';
import { FetchedTooEarly, claimJobs } from './claim.js';
import { describeClaim } from './claimed-job.js';
import { finishAttempt } from './finish.js';
import { readStanding } from './read-standing.js';
import { UsageTally } from './usage-tally.js';

export interface Request {
  tokenId: string;
  finish?: { lease: Lease; outcome: AttemptOutcome };
  /** Claim a job, for a lease with this owner. */
  owner?: string;
  /** The worker that is to hold that lease. */
  holder?: string;
}

export interface Answer {
  finished?: Finished;
  claimed?: ClaimedJob | null;
}

export interface Place {
  agentId: string;
  runtimeId: string;
  leaseMs: number;
  /** The last transaction for this agent and runtime was `steady`, so this one fetches before it has heard of its room. */
  steady: boolean;
}

interface Done {
  /** A request that is refused before it has changed anything has its error here. Any other fault raises. */
  answers: (Answer | TmError)[];
  /** Every claim got a job, no job went back, and more are waiting. */
  steady: boolean;
}

export function finishAndClaim(store: JobStore, place: Place, requests: Request[]): Promise<Done> {
  return transact(store, place, requests).catch((error: unknown) => {
    if (error instanceof FetchedTooEarly) return finishAndClaim(store, { ...place, steady: false }, requests);
    if (error instanceof QuestionOvertaken) return transact(store, { ...place, steady: false }, requests);
    throw error;
  });
}

function transact(
  store: JobStore,
  { agentId, runtimeId, leaseMs, steady }: Place,
  requests: Request[],
): Promise<Done> {
  return store.db.transaction(async (tx) => {
    const versions = requests.flatMap(({ finish }) => finish?.lease.version ?? []);
    const tokenIds = requests.map(({ tokenId }) => tokenId);
    const claiming = requests.filter(({ owner }) => owner !== undefined).length;
    // Two statements, since the second needs a snapshot from after any wait for the lock.
    const reading = Promise.all([
      RuntimeWork.lock(tx, store, runtimeId, agentId),
      readStanding(tx, store.kinds, { runtimeId, versions, tokenIds }),
    ]);
    // The database fetches while the finishes are judged here.
    const fetching = steady && claiming > 0 ? fetchTickets(tx, store, runtimeId, claiming) : undefined;
    fetching?.catch(() => undefined);
    const [work, { liveTokenIds, spent, attempts, jobs }] = await reading;
    if (!work) throw runtimeNotFound();
    const ending = attempts.filter(
      (attempt) => versions.includes(attempt.version) && isLive(attempt, work.now),
    );
    for (const job of jobs) work.keep(job);
    const tally = new UsageTally(work, await spentAsOf(tx, runtimeId, work.now, spent));

    const answers: (Answer | TmError)[] = [];
    for (const { tokenId, finish } of requests) {
      answers.push(
        !liveTokenIds.includes(tokenId)
          ? tokenRefused()
          : finish
            ? await finishOnce(work, tally, attempts, finish)
            : {},
      );
    }

    // A claim that is repeated finds the lease that its owner already has.
    const leaseOf = (owner: string) =>
      attempts.find((attempt) => attempt.owner === owner && isLive(attempt, work.now));
    const claims = requests.flatMap(({ owner }, index) => {
      const answer = answers[index] as Answer | TmError;
      return owner === undefined || answer instanceof TmError ? [] : { owner, answer };
    });
    const newOwners = new Set(claims.map(({ owner }) => owner).filter((owner) => !leaseOf(owner)));
    const started = await claimJobs(work, tally, { owners: [...newOwners], leaseMs, early: await fetching });
    for (const attempt of started)
      attempt.holder = requests.find(({ owner }) => owner === attempt.owner)?.holder;
    attempts.push(...started);
    for (const { owner, answer } of claims) {
      const attempt = leaseOf(owner);
      answer.claimed = attempt ? await describeClaim(work, attempt) : null;
    }

    const written = writingAttempts(work, [...ending.filter(({ endedAt }) => endedAt), ...started]);
    await work.save({ alongside: { written_attempts: written, counted: tally.toSql() } });
    const wentBack = jobs.some(({ state }) => state !== 'completed' && state !== 'skipped');
    return {
      answers,
      steady:
        claiming > 0 && started.length === claiming && !wentBack && countJobs(work.runtime, 'queued') > 0,
    };
  });
}

async function finishOnce(
  work: RuntimeWork,
  tally: UsageTally,
  attempts: Attempt[],
  { lease, outcome }: NonNullable<Request['finish']>,
): Promise<Answer | TmError> {
  const attempt = attempts.find(({ version, owner }) => version === lease.version && owner === lease.owner);
  const digest = digestOf(outcome);
  if (attempt?.finishAnswer) {
    if (attempt.finishDigest === digest) return { finished: attempt.finishAnswer };
    return new TmError(
      'finish_conflict',
      'This attempt has already ended with a different result, which stands.',
    );
  }
  if (!attempt || !isLive(attempt, work.now)) return leaseLost();

  const [job] = (await work.load([attempt.jobId])) as [LoadedJob];
  tally.finished(attempt, job, usageOf(outcome));
  const replyMessageId = await finishAttempt(work, job, outcome);
  const finished = { state: job.state, replyMessageId };
  const report = reportOf(outcome, job.state);
  Object.assign(attempt, { endedAt: work.now, finishDigest: digest, finishAnswer: finished, report });
  return { finished };
}
