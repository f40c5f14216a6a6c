import type { Usage } from '../../../shared/contract/schemas/results.js';
import type { Sql } from '../../../shared/db/combine.js';
import type { JobRow } from '../../../shared/jobs/job-row.js';
import type { RuntimeWork } from '../../../shared/jobs/runtime-work.js';
import { dayMs, hourMs, startOf } from '../../../shared/platform/time.js';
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
  'charged_tokens',
  'charged_cost_micros',
] as const;
type Counts = Record<(typeof counters)[number], number>;
const noCounts = Object.fromEntries(counters.map((name) => [name, 0])) as Counts;

// Senders are counted whether or not there is a share, so that one which is set in the middle of an hour holds at once.
const add = `
  WITH senders AS (
    INSERT INTO sender_calls AS s (runtime_id, hour, sender_id, calls)
    SELECT $1, $3, sender_id, count(*) FROM unnest($4::uuid[]) sender_id GROUP BY sender_id
    ON CONFLICT (runtime_id, hour, sender_id) DO UPDATE SET calls = s.calls + excluded.calls)
  INSERT INTO usage_hours AS u (runtime_id, hour, ${counters.join(', ')})
  SELECT $1, * FROM json_to_recordset($2) AS h(hour timestamptz, ${counters.map((name) => `${name} bigint`).join(', ')})
  ON CONFLICT (runtime_id, hour) DO UPDATE SET ${counters.map((name) => `${name} = u.${name} + excluded.${name}`).join(', ')}`;

/** Counts one transaction's claims and finishes against the hours in which they were claimed. */
export class UsageTally {
  readonly #hours = new Map<number, Counts>();
  readonly #senderIds: string[] = [];

  /** `spent` is kept up to date, so that a claim sees what a finish beside it has freed or used. */
  constructor(
    private readonly work: RuntimeWork,
    readonly spent: Spent,
  ) {}

  started(attempt: Attempt, job: JobRow): void {
    if (this.work.kinds.isFree(job)) return;
    this.#senderIds.push(job.senderId);
    this.spent.calls += 1;
    this.#add(attempt, {
      calls: 1,
      charged_tokens: attempt.reservedTokens,
      charged_cost_micros: attempt.reservedCostMicros,
    });
  }

  /** What is reported replaces the reservation; what is not is charged all of it, or the part that is known if that is more. */
  finished(attempt: Attempt, job: JobRow, usage: Usage | undefined): void {
    if (this.work.kinds.isFree(job)) return;
    if (!usage) return this.#add(attempt, { finished: 1, unreported: 1 });
    const { reservedTokens, reservedCostMicros } = attempt;
    const { modelCalls = 0, inputTokens = 0, outputTokens = 0, costUsd } = usage;
    const priced = Number(costUsd !== undefined);
    const costMicros = toMicros(costUsd ?? 0);
    const knowsTokens = usage.inputTokens !== undefined && usage.outputTokens !== undefined;
    const moreTokens = Math.max(inputTokens + outputTokens - reservedTokens, knowsTokens ? -Infinity : 0);
    const moreCost = costUsd === undefined ? 0 : costMicros - reservedCostMicros;
    this.#add(attempt, {
      finished: 1,
      priced,
      overshoots: Number((reservedTokens > 0 && moreTokens > 0) || (reservedCostMicros > 0 && moreCost > 0)),
      model_calls: modelCalls,
      input_tokens: inputTokens,
      output_tokens: outputTokens,
      cost_micros: costMicros,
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
    const { runtime, now } = this.work;
    const hours = [...this.#hours].map(([hour, counts]) => ({ hour: new Date(hour), ...counts }));
    if (hours.length === 0) return undefined;
    return { text: add, values: [runtime.id, JSON.stringify(hours), startOf(now, hourMs), this.#senderIds] };
  }

  #add({ claimedAt }: Attempt, change: Partial<Counts>): void {
    const hour = startOf(claimedAt, hourMs).getTime();
    const counts = this.#hours.get(hour) ?? { ...noCounts };
    for (const name of counters) counts[name] += change[name] ?? 0;
    this.#hours.set(hour, counts);
    if (claimedAt < startOf(this.work.now, dayMs)) return;
    this.spent.tokens += change.charged_tokens ?? 0;
    this.spent.costMicros += change.charged_cost_micros ?? 0;
  }
}
