// From the hourly and daily counts alone, so the cost does not grow with the attempts.
import { limits } from '../../../shared/contract/limits.js';
import type { UsageReport, UsageSums } from '../../../shared/contract/schemas/owners.js';
import { readClock } from '../../../shared/db/clock.js';
import { dayMs, later, startOf } from '../../../shared/async/time.js';
import { toUsd } from '../../../shared/runtimes/money.js';
import type { Operations } from '../call.js';
import { senderOf } from '../identities/sender.js';
import { agentIdsInView } from './find.js';

const sums = {
  calls: 'calls',
  inputTokens: 'input_tokens',
  outputTokens: 'output_tokens',
  reported: 'cost_micros - estimated_micros',
  estimated: 'estimated_micros',
  reserved: 'charged_cost_micros - cost_micros',
  unpriced: 'calls - priced',
};
type Sums = Record<keyof typeof sums, number>;
const sumNames = Object.keys(sums) as (keyof Sums)[];

type Label = Pick<UsageReport['rows'][number], 'day' | 'agent' | 'sender'>;

const grouped = (table: string, time: string, key: string) => `
  SELECT ${key} AS key, sum(cost_micros) AS cost, sum(calls) AS calls,
    json_build_object(${sumNames.map((name) => `'${name}', sum(${sums[name]})`).join(', ')}) AS sums
  FROM runtimes r, LATERAL (SELECT * FROM ${table} WHERE runtime_id = r.id AND ${time} >= $2 OFFSET 0) counted
  WHERE r.agent_id = ANY($1) GROUP BY 1`;

const mostFirst = 'ORDER BY cost DESC, calls DESC, key';

const byAgent = `
  SELECT ${senderOf('key')} AS agent, sums FROM (${grouped('usage_hours', 'hour', 'r.agent_id')}) g ${mostFirst}`;

const byDay = `
  SELECT to_char(key, 'YYYY-MM-DD') AS day, sums
  FROM (${grouped('usage_hours', 'hour', `(hour AT TIME ZONE 'UTC')::date`)}) g ORDER BY key`;

const byDayAndAgent = `
  SELECT to_char((key ->> 0)::date, 'YYYY-MM-DD') AS day, ${senderOf('(key ->> 1)::uuid')} AS agent, sums
  FROM (${grouped('usage_hours', 'hour', `jsonb_build_array((hour AT TIME ZONE 'UTC')::date, r.agent_id)`)}) g ORDER BY key`;

const bySender = `
  SELECT ${senderOf('key')} AS sender, sums
  FROM (${grouped('sender_days', 'day', 'sender_id')} ${mostFirst} LIMIT ${limits.pageItems}) g ${mostFirst}`;

// One statement, so that the rows and the total are of one moment.
const withTotal = (rows: string) => `
  SELECT ARRAY(SELECT to_json(row) FROM (${rows}) row) AS rows,
    (SELECT sums FROM (${grouped('usage_hours', 'hour', 'r.id IS NULL')}) whole) AS total`;

const statements = {
  agent: withTotal(byAgent),
  day: withTotal(byDay),
  sender: withTotal(bySender),
  dayAndAgent: withTotal(byDayAndAgent),
};

const sumsOf = (valueOf: (name: keyof Sums) => number) =>
  Object.fromEntries(sumNames.map((name) => [name, valueOf(name)])) as Sums;

export const usageOperations = {
  async 'usage.read'({ days, by, agent, eachAgent }, call) {
    const agentIds = await agentIdsInView(call, agent);
    const since = later(startOf(await readClock(call.db), dayMs), (1 - days) * dayMs);
    type Read = { rows: (Label & { sums: Sums })[]; total: Sums | null };
    const statement = statements[by === 'day' && eachAgent ? 'dayAndAgent' : by];
    const [{ rows, total }] = (await call.db.query<Read>(statement, [agentIds, since])) as [Read];
    const whole = total ?? sumsOf(() => 0);
    // A call that began before senders were recorded may have ended after, so a rest can be below zero.
    const rest = sumsOf((name) =>
      Math.max(
        0,
        rows.reduce((left, row) => left - row.sums[name], whole[name]),
      ),
    );
    if (rest.calls > 0) rows.push({ sender: null, sums: rest });
    return {
      since: since.toISOString().slice(0, 10),
      by,
      rows: rows.map(({ sums: ofRow, ...label }) => ({ ...label, ...inDollars(ofRow) })),
      total: inDollars(whole),
    };
  },
} satisfies Partial<Operations>;

function inDollars({ reported, estimated, reserved, unpriced, ...counts }: Sums): UsageSums {
  return {
    ...counts,
    reportedUsd: toUsd(reported),
    estimatedUsd: toUsd(estimated),
    reservedUsd: toUsd(Math.max(0, reserved)),
    unpriced: Math.max(0, unpriced),
  };
}
