// All that claims and finishes must know once they hold the runtime's lock, read in one statement.
import type { Transaction } from '../../../shared/db/database.js';
import { type LoadedJob, type SelectedJob, jobsIn } from '../../../shared/jobs/job-row.js';
import type { JobKinds } from '../../../shared/jobs/runtime-work.js';
import { type SpentToday, spentNow } from '../../../shared/runtimes/usage.js';
import { tokenIsLive } from '../authenticate.js';
import { type Attempt, leasesAndEnded } from './attempts.js';

interface Standing {
  liveTokenIds: string[];
  spent: SpentToday;
  /** The runtime's leases, and those of the given versions that have ended. */
  attempts: Attempt[];
  /** Those of the given versions that are leases. */
  jobs: LoadedJob[];
}

const read = (jobs?: string) => `
  SELECT * FROM (
    SELECT to_json(ARRAY(SELECT id FROM tokens t WHERE id = ANY($3) AND ${tokenIsLive})) AS live_token_ids, ${spentNow} AS spent
    OFFSET 0) once
  LEFT JOIN (${leasesAndEnded}) lease ON true
  ${jobs ? `LEFT JOIN LATERAL (${jobs}) selected ON true` : ''}`;

const isFinishing = 'j.id = lease.job_id AND lease.ended_at IS NULL AND lease.version = ANY($2)';

export async function readStanding(
  tx: Transaction,
  kinds: JobKinds,
  { runtimeId, versions, tokenIds }: { runtimeId: string; versions: string[]; tokenIds: string[] },
): Promise<Standing> {
  type Row = Pick<Standing, 'liveTokenIds' | 'spent'> & Attempt & SelectedJob;
  const statement = read(versions.length > 0 ? kinds.selectJobs(isFinishing) : undefined);
  const rows = await tx.query<Row>(statement, [runtimeId, versions, [...new Set(tokenIds)]]);
  const [{ liveTokenIds, spent }] = rows as [Row];
  return {
    liveTokenIds,
    spent,
    attempts: rows.filter(({ version }) => version).map(toAttempt),
    jobs: jobsIn(rows),
  };
}

function toAttempt(row: Attempt): Attempt {
  const { version, owner, jobId, claimedAt, expiresAt, reservedTokens, reservedCostMicros } = row;
  const { endedAt, finishDigest, finishAnswer } = row;
  return {
    version,
    owner,
    jobId,
    claimedAt,
    expiresAt,
    reservedTokens,
    reservedCostMicros,
    metered: row.metered,
    endedAt,
    finishDigest,
    finishAnswer,
  };
}
