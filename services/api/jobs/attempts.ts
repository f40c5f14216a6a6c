// The rows of `attempts`: one that has not ended is a lease.
import { TmError } from '../../../shared/contract/errors.js';
import type { AttemptReport } from '../../../shared/contract/schemas/job-records.js';
import type { JobState } from '../../../shared/contract/schemas/jobs.js';
import type { Sql } from '../../../shared/db/combine.js';
import type { RuntimeWork } from '../../../shared/jobs/runtime-work.js';

export interface Finished {
  state: JobState;
  replyMessageId?: string;
}

export interface Attempt {
  version: string;
  owner: string;
  /** Written with a new lease, and not read back. */
  holder?: string;
  jobId: string;
  claimedAt: Date;
  expiresAt: Date;
  reservedTokens: number;
  reservedCostMicros: number;
  /** Its model calls are charged one by one, in place of its reservation. */
  metered?: boolean;
  endedAt: Date | null;
  finishDigest: string | null;
  finishAnswer: Finished | null;
  /** Written with its end, and not read back. */
  report?: AttemptReport;
}

const columns = `version, owner, job_id, claimed_at, expires_at, reserved_tokens::float8, reserved_cost_micros::float8,
  metered, ended_at, finish_digest, finish_answer`;

// Each version is looked up by itself: given `= ANY`, a plan made on a small table reads all of a runtime's attempts.
/** The SQL for the leases of the runtime `$1`, and for those of its versions `$2` that have ended. */
export const leasesAndEnded = `
  SELECT ${columns} FROM attempts WHERE runtime_id = $1 AND ended_at IS NULL
  UNION ALL
  SELECT ${columns} FROM (SELECT DISTINCT unnest($2::bigint[]) AS wanted) given,
    LATERAL (SELECT * FROM attempts WHERE runtime_id = $1 AND version = wanted OFFSET 0) attempt
  WHERE ended_at IS NOT NULL`;

// An UPDATE could be planned the same way. A conflict is always looked for by the key.
const write = `
  INSERT INTO attempts (runtime_id, version, owner, job_id, claimed_at, expires_at, reserved_tokens, reserved_cost_micros,
    ended_at, finish_digest, finish_answer, holder, report)
  SELECT $1, * FROM json_to_recordset($2) AS a(version bigint, owner uuid, "jobId" uuid, "claimedAt" timestamptz,
    "expiresAt" timestamptz, "reservedTokens" bigint, "reservedCostMicros" bigint, "endedAt" timestamptz,
    "finishDigest" text, "finishAnswer" jsonb, holder uuid, report jsonb)
  ON CONFLICT (runtime_id, version) DO UPDATE
    SET ended_at = excluded.ended_at, finish_digest = excluded.finish_digest, finish_answer = excluded.finish_answer,
      report = excluded.report`;

export function writingAttempts({ runtime }: RuntimeWork, attempts: Attempt[]): Sql | undefined {
  return attempts.length > 0 ? { text: write, values: [runtime.id, JSON.stringify(attempts)] } : undefined;
}

export function isLive({ endedAt, expiresAt }: Pick<Attempt, 'endedAt' | 'expiresAt'>, now: Date): boolean {
  return endedAt === null && expiresAt > now;
}

export function leaseLost(): TmError {
  return new TmError(
    'lease_lost',
    "The lease has lapsed or is another worker's, so nothing was changed. Claim again.",
  );
}
