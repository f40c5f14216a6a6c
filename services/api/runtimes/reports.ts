import { jobState } from '../../../shared/contract/schemas/jobs.js';
import type { JobLogEntry, RuntimeStats } from '../../../shared/contract/schemas/runtimes.js';
import { jobKeyOf } from '../../../shared/jobs/job-row.js';
import { type JobSpend, spendOf } from '../../../shared/jobs/job-spend.js';
import { toUsd } from '../../../shared/runtimes/money.js';
import type { Operations } from '../call.js';
import { agentIdsInView, agentRequired, findRuntime } from './find.js';
import { viewRuntime, viewRuntimes } from './view.js';

const total = (expression: string, name: string) => `coalesce(sum(${expression}), 0)::float8 AS ${name}`;

// From the hourly counts, which pruning leaves alone.
const totals = `
  SELECT ${total('calls', 'claims')}, ${total('model_calls', 'reported_model_calls')},
    ${total('input_tokens', 'reported_input_tokens')}, ${total('output_tokens', 'reported_output_tokens')},
    ${total('cost_micros', 'cost_micros')}, ${total('unreported', 'unreported')},
    ${total('calls - finished', 'unfinished')}, ${total('overshoots', 'overshoots')},
    ${total('calls - priced', 'unpriced')}
  FROM usage_hours WHERE runtime_id = $1`;

const recentHours = `
  SELECT hour, calls::float8, charged_tokens::float8 AS tokens, charged_cost_micros::float8 AS cost_micros,
    (calls - priced)::float8 AS unpriced
  FROM usage_hours WHERE runtime_id = $1 AND hour > (SELECT tm_now() - interval '48 hours') ORDER BY hour`;

const isOpen = (job: string) =>
  `(SELECT open FROM members WHERE room_id = ${job}.room_id AND identity_id = $2)`;

// The latest of each state, and then the latest of those. $6 keeps the jobs of rooms that the agent has lost.
const log = `
  SELECT j.position, j.message_id, j.room_id AS conversation_id,
    (SELECT json_build_object('number', number, 'name', name) FROM identities WHERE id = j.sender_id) AS sender,
    j.kind, j.step, j.state, j.calls AS attempts, j.last_error, j.updated_at,
    ${isOpen('j')} IS NOT true AS closed, ${spendOf('SELECT j.calls, j.usage')} AS spend
  FROM unnest($4::text[]) AS wanted(state) CROSS JOIN LATERAL (
    SELECT * FROM jobs WHERE runtime_id = $1 AND state COLLATE "C" = wanted.state AND position < $3
      AND ($6 OR ${isOpen('jobs')})
    ORDER BY position DESC LIMIT $5) j
  ORDER BY j.position DESC LIMIT $5`;

interface LogRow extends Omit<JobLogEntry, 'jobKey' | 'updatedAt' | 'costUsd' | 'unpriced'> {
  updatedAt: Date;
  spend: JobSpend;
}

export const reportOperations = {
  async 'runtimes.list'({ agent }, call) {
    const agentIds = await agentIdsInView(call, agent);
    if (agentIds.length === 0) throw agentRequired();
    return viewRuntimes(call.db, agentIds);
  },

  async 'runtimes.inspect'({ runtime }, call) {
    const { id, agentId } = await findRuntime(call, runtime);
    return viewRuntime(call.db, agentId, id);
  },

  async 'runtimes.stats'({ runtime }, call) {
    const { id: runtimeId } = await findRuntime(call, runtime);
    type Totals = Omit<RuntimeStats, 'hours' | 'reportedCostUsd'> & { costMicros: number };
    const [{ costMicros, ...sums }] = (await call.db.query<Totals>(totals, [runtimeId])) as [Totals];
    const hours = await call.db.query<
      { hour: Date } & Record<'calls' | 'tokens' | 'costMicros' | 'unpriced', number>
    >(recentHours, [runtimeId]);
    return {
      ...sums,
      reportedCostUsd: toUsd(costMicros),
      hours: hours.map((row) => ({
        hour: row.hour.toISOString(),
        calls: row.calls,
        tokens: row.tokens,
        costUsd: toUsd(row.costMicros),
        unpriced: row.unpriced,
      })),
    };
  },

  async 'runtimes.log'({ runtime, state, before = '9223372036854775807', limit }, call) {
    const { id: runtimeId, agentId } = await findRuntime(call, runtime);
    const states = state ? [state] : jobState.options;
    const isOwner = call.caller.id !== agentId;
    const rows = await call.db.query<LogRow>(log, [runtimeId, agentId, before, states, limit, isOwner]);
    return rows.map(({ spend, ...row }) => ({
      jobKey: jobKeyOf(runtimeId, row),
      ...row,
      costUsd: toUsd(spend.costMicros),
      unpriced: spend.calls - spend.priced,
      // An error may quote the message.
      lastError: row.closed ? null : row.lastError,
      updatedAt: row.updatedAt.toISOString(),
    }));
  },
} satisfies Partial<Operations>;
