// One transaction under a runtime's lock: the finishes first, then the claims that they make room for.
import { TmError } from '../../../shared/contract/errors.js';
import type { AttemptOutcome, ClaimedJob, Lease } from '../../../shared/contract/schemas/jobs.js';
import { usageOf } from '../../../shared/jobs/attempt-usage.js';
import { type LoadedJob, loadLeasedJobs } from '../../../shared/jobs/job-row.js';
import { type JobStore, RuntimeWork } from '../../../shared/jobs/runtime-work.js';
import { hourMs, startOf } from '../../../shared/platform/time.js';
import { QuestionOvertaken } from '../../../shared/questions/settle.js';
import { runtimeNotFound } from '../../../shared/runtimes/runtime-row.js';
import { readSpent } from '../../../shared/runtimes/usage.js';
import { digestOf } from '../digest.js';
import { liveTokens, tokenRefused } from '../authenticate.js';
import { type Attempt, type Finished, isLive, leaseLost, readAttempts, writeAttempts } from './attempts.js';
import { claimJobs } from './claim.js';
import { describeClaim } from './claimed-job.js';
import { finishAttempt } from './finish.js';
import { UsageTally } from './usage-tally.js';

export interface Request {
  tokenId: string;
  finish?: { lease: Lease; outcome: AttemptOutcome };
  /** Claim a job, for a lease with this owner. */
  owner?: string;
}

export interface Answer {
  finished?: Finished;
  claimed?: ClaimedJob | null;
}

interface Place {
  agentId: string;
  runtimeId: string;
  leaseMs: number;
}

/** A request that is refused before it has changed anything gets its error as its answer. Any other fault raises. */
export function finishAndClaim(
  store: JobStore,
  place: Place,
  requests: Request[],
): Promise<(Answer | TmError)[]> {
  return transact(store, place, requests).catch((error: unknown) => {
    if (error instanceof QuestionOvertaken) return transact(store, place, requests);
    throw error;
  });
}

function transact(
  store: JobStore,
  { agentId, runtimeId, leaseMs }: Place,
  requests: Request[],
): Promise<(Answer | TmError)[]> {
  return store.db.transaction(async (tx) => {
    const versions = requests.flatMap(({ finish }) => finish?.lease.version ?? []);
    const [work, tokens, attempts, leasedJobs, spent] = await Promise.all([
      RuntimeWork.lock(tx, store, runtimeId, agentId),
      liveTokens(
        tx,
        requests.map(({ tokenId }) => tokenId),
      ),
      readAttempts(tx, runtimeId, versions),
      loadLeasedJobs({ db: tx, kinds: store.kinds }, runtimeId, versions),
      readSpent(tx, runtimeId),
    ]);
    if (!work) throw runtimeNotFound();
    const ending = attempts.filter(
      (attempt) => versions.includes(attempt.version) && isLive(attempt, work.now),
    );
    work.keep(leasedJobs);
    const hourHasTurned = spent.hour.getTime() !== startOf(work.now, hourMs).getTime();
    const tally = new UsageTally(work, hourHasTurned ? await readSpent(tx, runtimeId, work.now) : spent);

    const answers: (Answer | TmError)[] = [];
    for (const { tokenId, finish } of requests) {
      answers.push(
        !tokens.has(tokenId) ? tokenRefused() : finish ? await finishOnce(work, tally, attempts, finish) : {},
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
    const started = await claimJobs(work, tally, [...newOwners], leaseMs);
    attempts.push(...started);
    for (const { owner, answer } of claims) {
      const attempt = leaseOf(owner);
      answer.claimed = attempt ? await describeClaim(work, attempt) : null;
    }

    writeAttempts(work, [...ending.filter(({ endedAt }) => endedAt), ...started]);
    tally.save();
    await work.save();
    return answers;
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
  Object.assign(attempt, { endedAt: work.now, finishDigest: digest, finishAnswer: finished });
  return { finished };
}
