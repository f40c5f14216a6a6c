// What jobs have used, summed over those that one message or one job has led to.

export interface JobSpend {
  calls: number;
  /** Calls that reported usage. */
  reported: number;
  /** Calls that reported a cost. */
  priced: number;
  modelCalls: number;
  inputTokens: number;
  outputTokens: number;
  costMicros: number;
}

const field = (name: string) => `(usage ->> '${name}')::bigint`;

// Usage that an earlier release stored has no counts of calls. There, tokens with no cost mean that the cost is unknown.
const sums: Record<keyof JobSpend, string> = {
  calls: 'calls',
  reported: `coalesce(${field('reported')}, CASE WHEN usage IS NOT NULL THEN calls END)`,
  priced: `coalesce(${field('priced')},
    CASE WHEN ${field('costMicros')} > 0 OR ${field('inputTokens')} + ${field('outputTokens')} = 0 THEN calls END)`,
  modelCalls: field('modelCalls'),
  inputTokens: field('inputTokens'),
  outputTokens: field('outputTokens'),
  costMicros: field('costMicros'),
};

/** The SQL for the `JobSpend` of a query's rows, which have `calls` and `usage`. */
export const spendOf = (jobs: string) => `(
  SELECT json_build_object(${Object.entries(sums)
    .map(([name, value]) => `'${name}', coalesce(sum(${value}), 0)`)
    .join(', ')})
  FROM (${jobs}) spenders)`;

/** The SQL for the `JobSpend` of a chain's first message: its jobs and all that descend from them. */
export const spendOfMessage = (messageId: string) =>
  spendOf(`
    SELECT calls, usage FROM jobs WHERE message_id = ${messageId}
    UNION ALL
    SELECT later.* FROM jobs root, LATERAL (SELECT calls, usage FROM jobs WHERE root_job_id = root.id OFFSET 0) later
    WHERE root.message_id = ${messageId}`);

/** The SQL for the `JobSpend` of the jobs that descend from one job, which may itself have been deleted. */
export const spendBelowJob = (jobId: string) =>
  spendOf(`
    SELECT later.calls, later.usage FROM (SELECT (SELECT root_job_id FROM jobs WHERE id = ${jobId}) OFFSET 0) own, LATERAL (
      SELECT calls, usage, message_id FROM jobs WHERE root_job_id = coalesce(own.root_job_id, ${jobId}) OFFSET 0) later
    WHERE own.root_job_id IS NULL
      OR (SELECT lineage -> 'ancestors' ? ${jobId}::text FROM messages WHERE id = later.message_id)`);
