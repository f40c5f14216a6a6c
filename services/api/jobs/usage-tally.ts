import type { Usage } from '../../../shared/contract/schemas/results.js';
import type { Sql } from '../../../shared/db/combine.js';
import type { JobRow } from '../../../shared/jobs/job-row.js';
import type { RuntimeWork } from '../../../shared/jobs/runtime-work.js';
import { dayMs, hourMs, startOf } from '../../../shared/async/time.js';
import type { Spent } from '../../../shared/runtimes/grant.js';
import { toMicros } from '../../../shared/runtimes/money.js';
import type { Attempt } from './attempts.js';

const counters = [
  'calls',
  'finished',
  'unreported',
  'priced',
  'overshoots',
  'model_calls',
  'input_tokens',
  'output_tokens',
  'cost_micros',
  'estimated_micros',
  'charged_tokens',
  'charged_cost_micros',
] as const;
type Counts = Record<(typeof counters)[number], number>;
const noCounts = Object.fromEntries(counters.map((name) => [name, 0])) as Counts;

const senderCounters = [
  'calls',
  'priced',
  'input_tokens',
  'output_tokens',
  'cost_micros',
  'estimated_micros',
  'charged_cost_micros',
];

const adding = (table: string, keys: string, keyValues: string, names: readonly string[]) => `
  INSERT INTO ${table} AS stored (runtime_id, ${keys}, ${names.join(', ')})
  SELECT $1, ${keyValues}, ${names.map((name) => `sum(${name})`).join(', ')} FROM counts GROUP BY ${keyValues}
  ON CONFLICT (runtime_id, ${keys}) DO UPDATE SET ${names.map((name) => `${name} = stored.${name} + excluded.${name}`).join(', ')}`;

// Senders are counted whether or not there is a share, so that one which is set in the middle of an hour holds at once.
const add = `
  WITH counts AS (
    SELECT * FROM json_to_recordset($2) AS c(hour timestamptz, sender_id uuid, ${counters.map((name) => `${name} bigint`).join(', ')})
  ), senders AS (
    INSERT INTO sender_calls AS s (runtime_id, hour, sender_id, calls) SELECT $1, hour, sender_id, calls FROM counts WHERE calls > 0
    ON CONFLICT (runtime_id, hour, sender_id) DO UPDATE SET calls = s.calls + excluded.calls
  ), days AS (${adding('sender_days', 'day, sender_id', `date_trunc('day', hour, 'UTC'), sender_id`, senderCounters)})
  ${adding('usage_hours', 'hour', 'hour', counters)}`;

/** Counts what the meter has reserved or settled, against the hour of `at`. */
export function counting({ runtime }: RuntimeWork, at: Date, senderId: string, change: Partial<Counts>): Sql {
  const counts = { ...noCounts, ...change, hour: startOf(at, hourMs), sender_id: senderId };
  return { text: add, values: [runtime.id, JSON.stringify([counts])] };
}

/** Counts one transaction's claims and finishes against the hours in which they were claimed. */
export class UsageTally {
  /** By hour and sender. */
  readonly #counts = new Map<string, Counts & { hour: Date; sender_id: string }>();

  /** `spent` is kept up to date, so that a claim sees what a finish beside it has freed or used. */
  constructor(
    private readonly work: RuntimeWork,
    readonly spent: Spent,
  ) {}

  started(attempt: Attempt, job: JobRow): void {
    if (this.work.kinds.isFree(job)) return;
    this.spent.calls += 1;
    this.#add(attempt, job, {
      calls: 1,
      charged_tokens: attempt.reservedTokens,
      charged_cost_micros: attempt.reservedCostMicros,
    });
  }

  /** What is reported replaces the reservation; what is not is charged all of it, or the part that is known if that is more. */
  finished(attempt: Attempt, job: JobRow, usage: Usage | undefined): void {
    if (this.work.kinds.isFree(job)) return;
    // The meter has counted such an attempt's calls as they were made.
    const count = (change: Partial<Counts>) =>
      this.#add(attempt, job, attempt.metered ? { finished: 1 } : change);
    if (!usage) return count({ finished: 1, unreported: 1 });
    const { reservedTokens, reservedCostMicros } = attempt;
    const { modelCalls = 0, inputTokens = 0, outputTokens = 0, costUsd } = usage;
    const priced = Number(costUsd !== undefined);
    const costMicros = toMicros(costUsd ?? 0);
    const knowsTokens = usage.inputTokens !== undefined && usage.outputTokens !== undefined;
    const moreTokens = Math.max(inputTokens + outputTokens - reservedTokens, knowsTokens ? -Infinity : 0);
    const moreCost = costUsd === undefined ? 0 : costMicros - reservedCostMicros;
    count({
      finished: 1,
      priced,
      overshoots: Number((reservedTokens > 0 && moreTokens > 0) || (reservedCostMicros > 0 && moreCost > 0)),
      model_calls: modelCalls,
      input_tokens: inputTokens,
      output_tokens: outputTokens,
      cost_micros: costMicros,
      estimated_micros: usage.estimated ? costMicros : 0,
      charged_tokens: moreTokens,
      charged_cost_micros: moreCost,
    });
    // Usage that an earlier release stored has no counts, which are then what job-spend.ts takes them for.
    const { usage: before } = job;
    const wasPriced = before && (before.costMicros > 0 || before.inputTokens + before.outputTokens === 0);
    job.usage = {
      modelCalls: (job.usage?.modelCalls ?? 0) + modelCalls,
      inputTokens: (job.usage?.inputTokens ?? 0) + inputTokens,
      outputTokens: (job.usage?.outputTokens ?? 0) + outputTokens,
      costMicros: (job.usage?.costMicros ?? 0) + costMicros,
      reported: (before?.reported ?? (before ? job.calls - 1 : 0)) + 1,
      priced: (before?.priced ?? (wasPriced ? job.calls - 1 : 0)) + priced,
    };
  }

  toSql(): Sql | undefined {
    if (this.#counts.size === 0) return undefined;
    return { text: add, values: [this.work.runtime.id, JSON.stringify([...this.#counts.values()])] };
  }

  #add({ claimedAt }: Attempt, { senderId }: JobRow, change: Partial<Counts>): void {
    const hour = startOf(claimedAt, hourMs);
    const key = `${hour.getTime()} ${senderId}`;
    const counts = this.#counts.get(key) ?? { ...noCounts, hour, sender_id: senderId };
    for (const name of counters) counts[name] += change[name] ?? 0;
    this.#counts.set(key, counts);
    if (claimedAt < startOf(this.work.now, dayMs)) return;
    this.spent.tokens += change.charged_tokens ?? 0;
    this.spent.costMicros += change.charged_cost_micros ?? 0;
  }
}
