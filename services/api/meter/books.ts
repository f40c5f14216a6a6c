// The rows that the meter reads and writes. The runtime's lock guards them all.
import { limits } from '../../../shared/contract/limits.js';
import type { Sql } from '../../../shared/db/combine.js';
import type { Transaction } from '../../../shared/db/database.js';
import type { RuntimeWork } from '../../../shared/jobs/runtime-work.js';
import { dayMs, endOf, startOf } from '../../../shared/async/time.js';
import type { Lease } from '../../../shared/contract/schemas/jobs.js';
import { chargesInFlight } from '../../../shared/runtimes/in-flight.js';
import { type SpentToday, spentNow } from '../../../shared/runtimes/usage.js';
import type { Amount, Charged } from './fit.js';

export interface Books {
  jobId: string;
  senderId: string;
  claimedAt: Date;
  expiresAt: Date;
  endedAt: Date | null;
  metered: boolean;
  reserved: Amount;
  call: (Amount & { reservedAt: string; outputLimit: number; settled: boolean }) | null;
  spent: SpentToday;
}

const amount = (tokens: string, micros: string) =>
  `json_build_object('tokens', coalesce(${tokens}, 0), 'costMicros', coalesce(${micros}, 0))`;
const sumOfCalls = amount('sum(charged_tokens)', 'sum(charged_cost_micros)');

const books = `
  SELECT job_id, claimed_at, expires_at, ended_at, metered, ${spentNow} AS spent,
    (SELECT sender_id FROM jobs WHERE id = job_id),
    ${amount('reserved_tokens', 'reserved_cost_micros')} AS reserved,
    (SELECT json_build_object('tokens', charged_tokens, 'costMicros', charged_cost_micros, 'reservedAt', reserved_at,
        'outputLimit', output_limit, 'settled', settled_at IS NOT NULL)
      FROM model_calls WHERE runtime_id = $1 AND version = $2 AND number = $4) AS call
  FROM attempts WHERE runtime_id = $1 AND version = $2 AND owner = $3`;

/** Nothing if the lease was never that owner's. */
export async function readBooks(tx: Transaction, runtimeId: string, { version, owner }: Lease, call: number) {
  return (await tx.query<Books>(books, [runtimeId, version, owner, call]))[0];
}

// A call that is under way at midnight may be billed on either day, so it counts on both. One that is never
// settled is over soon after its attempt.
const charges = `
  WITH open AS MATERIALIZED (${chargesInFlight('$2')})
  SELECT (SELECT ${sumOfCalls} FROM open) AS in_flight, (SELECT ${sumOfCalls} FROM open WHERE job_id = $3) AS job_in_flight,
    (SELECT ${sumOfCalls} FROM model_calls WHERE job_id = $3) AS of_job,
    (SELECT ${sumOfCalls} FROM (
      SELECT * FROM model_calls WHERE runtime_id = $1 AND settled_at >= $2
        AND (settled_at AT TIME ZONE 'UTC')::date > (reserved_at AT TIME ZONE 'UTC')::date
      UNION ALL SELECT * FROM model_calls c WHERE runtime_id = $1 AND settled_at IS NULL AND (
        SELECT coalesce(ended_at >= $2 - interval '${limits.abandonedCallSeconds} seconds', true)
        FROM attempts WHERE runtime_id = $1 AND version = c.version)
      ) overnight WHERE reserved_at < $2) AS carried`;

export async function readCharges({ tx, runtime, now }: RuntimeWork, spent: Amount, jobId: string) {
  type Row = Record<'inFlight' | 'jobInFlight' | 'ofJob' | 'carried', Amount>;
  const values = [runtime.id, startOf(now, dayMs), runtime.policy.maxCostUsdPerJob ? jobId : null];
  const [{ inFlight, jobInFlight, ofJob, carried }] = (await tx.query<Row>(charges, values)) as [Row];
  const day: Charged = { total: sum(spent, carried), inFlight };
  return { day, job: { total: ofJob, inFlight: jobInFlight }, carried };
}

export function sum(one: Amount, other: Amount): Amount {
  return { tokens: one.tokens + other.tokens, costMicros: one.costMicros + other.costMicros };
}

/** Notes the room that the day must have before this job starts again. Other jobs go on. */
export function setWanted({ tx, now }: RuntimeWork, jobId: string, amount: Amount): void {
  tx.write('UPDATE jobs SET wanted = $2 WHERE id = $1', [jobId, { ...amount, until: endOf(now, dayMs) }]);
}

const storeCall = `
  INSERT INTO model_calls (runtime_id, version, number, job_id, reserved_at, output_limit, charged_tokens,
    charged_cost_micros, settled_at)
  VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)
  ON CONFLICT (runtime_id, version, number) DO UPDATE SET charged_tokens = excluded.charged_tokens,
    charged_cost_micros = excluded.charged_cost_micros, settled_at = excluded.settled_at`;

export function storingCall(
  { runtime, now }: RuntimeWork,
  call: { version: string; number: number; jobId: string; outputLimit: number; settled: boolean },
  { tokens, costMicros }: Amount,
): Sql {
  const { version, number, jobId, outputLimit, settled } = call;
  return {
    text: storeCall,
    values: [runtime.id, version, number, jobId, now, outputLimit, tokens, costMicros, settled ? now : null],
  };
}
