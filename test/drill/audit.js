// What must hold after the drill. Each query selects the rows that break its promise, and works from
// the messages and the attempts, not from the counters that the product decides by.
import { reported, reserved } from './agents.js';

const ceilingPassed = (unit, ceiling) => `
  WITH changes AS (
    SELECT runtime_id, claimed_at, pg_temp.real_time(claimed_at) AS at, ${reserved[unit]} AS change FROM attempts
    UNION ALL
    SELECT a.runtime_id, claimed_at, pg_temp.real_time(ended_at), ${reported[unit] - reserved[unit]}
    FROM attempts a JOIN jobs j ON j.id = job_id JOIN messages m ON m.id = j.message_id
    WHERE finish_digest IS NOT NULL AND m.text NOT LIKE 'unreported %')
  SELECT runtime_id, at, charged FROM (
    SELECT *, sum(change) OVER (
      PARTITION BY runtime_id, date_trunc('day', claimed_at, 'UTC') ORDER BY at, change) AS charged FROM changes) c
  JOIN runtimes r ON r.id = runtime_id WHERE charged > ${ceiling} AND r.id NOT IN (TABLE metered)`;

const promises = {
  'every acknowledged question is stored, once': `
    SELECT id FROM acknowledged WHERE NOT EXISTS (SELECT FROM questions WHERE message_id = id)
    UNION ALL
    SELECT id FROM messages WHERE attention = 'question' AND id NOT IN (TABLE acknowledged)
      AND sender_id IN (SELECT id FROM identities WHERE kind = 'human')`,
  'every question has exactly one reply or a recorded end': `
    SELECT q.message_id, q.state, count(m.id) AS replies FROM questions q LEFT JOIN messages m ON m.reply_to = q.message_id
    WHERE q.message_id NOT IN (SELECT message_id FROM request_copies) OR q.state = 'open'
    GROUP BY q.message_id HAVING q.state = 'open' OR count(m.id) <> (q.state = 'answered')::int`,
  "every reply is its own question's": `
    SELECT m.id, m.text FROM messages m JOIN messages asked ON asked.id = m.reply_to WHERE m.text <> 're: ' || asked.text
      AND asked.id NOT IN (SELECT message_id FROM request_copies)`,
  'no question ends unanswered without a cause': `
    SELECT m.text, q.state FROM questions q JOIN messages m ON m.id = q.message_id
    LEFT JOIN jobs j ON j.message_id = m.id LEFT JOIN runtimes r ON r.id = j.runtime_id
    WHERE m.id NOT IN (SELECT message_id FROM request_copies) AND NOT CASE q.state
      WHEN 'unanswered' THEN m.text LIKE 'skip %'
      WHEN 'expired' THEN m.text LIKE 'urgent %'
      WHEN 'failed' THEN m.text LIKE 'refuse %' OR coalesce(j.failures = (r.policy ->> 'maxAttempts')::int, false)
      ELSE true END`,
  'a delegating job asks once and is resumed once': `
    SELECT j.id, j.step, count(q.message_id) AS asked
    FROM jobs j JOIN messages m ON m.id = j.message_id LEFT JOIN questions q ON q.parent_job_id = j.id
    WHERE m.text LIKE 'delegate %' AND j.state = 'completed'
    GROUP BY j.id HAVING j.step <> 2 OR count(q.message_id) <> 2`,
  'a job that needs permission ends only by an attempt that was allowed': `
    SELECT m.text FROM jobs j JOIN messages m ON m.id = j.message_id
    WHERE m.text LIKE 'permit %' AND j.state = 'completed' AND NOT EXISTS (
      SELECT FROM requests WHERE job_id = j.id AND choice = 'allow'
        AND version = (SELECT max(version) FROM attempts WHERE job_id = j.id))`,
  'each file and each delivery is stored whole, with its message': `
    SELECT m.text FROM messages m LEFT JOIN files f ON f.message_id = m.id
    WHERE m.text ~ '^(file|hook) ' GROUP BY m.id
    HAVING count(f.id) <> 1 OR NOT coalesce(bool_and(f.sha256 = (
      SELECT encode(sha256(string_agg(data, '' ORDER BY start)), 'hex') FROM file_chunks WHERE file_id = f.id)), false)`,
  'the owner is told of each dead letter, once': `
    SELECT message_id, told FROM (
      SELECT j.message_id FROM jobs j JOIN runtimes r ON r.id = runtime_id JOIN identities i ON i.id = agent_id
      WHERE j.state = 'dead_letter' AND i.owner_id IS NOT NULL) dead
    FULL JOIN (
      SELECT (event ->> 'messageId')::uuid AS message_id, count(*) AS told FROM messages
      WHERE event ->> 'kind' = 'dead_letter' GROUP BY 1) events USING (message_id)
    WHERE told IS DISTINCT FROM 1 OR dead.message_id IS NULL`,
  'no result is taken after its lease has lapsed': `
    SELECT runtime_id, version FROM attempts WHERE finish_digest IS NOT NULL AND ended_at > expires_at
      -- A renewal just after the clock was set back can overtake a finish that read it just before.
      AND (expires_at > claimed_at OR pg_temp.real_time(ended_at) > pg_temp.real_time(expires_at))`,
  "no hour's budget is passed": `
    SELECT r.id, count(*) AS calls FROM attempts JOIN runtimes r ON r.id = runtime_id
    GROUP BY r.id, date_trunc('hour', claimed_at, 'UTC') HAVING count(*) > (r.policy ->> 'maxCallsPerHour')::int`,
  'no token ceiling is passed': ceilingPassed('tokens', `(r.policy ->> 'maxTokensPerDay')::numeric`),
  'no cost ceiling is passed': ceilingPassed('micros', `(r.policy ->> 'maxCostUsdPerDay')::numeric * 1e6`),
  // By the provider's own bill, which is spread over as many days as the drill's clock has seen.
  'the meter passes no ceiling, and lets no billed call go uncharged': `
    SELECT billed, charged FROM runtimes r, bill, LATERAL (
      SELECT sum(charged_cost_micros) AS charged, count(DISTINCT date_trunc('day', reserved_at, 'UTC')) AS days
      FROM model_calls WHERE runtime_id = r.id) calls
    WHERE r.id IN (TABLE metered)
      AND NOT coalesce(billed > 0 AND billed <= charged AND charged <= days * (policy ->> 'maxCostUsdPerDay')::numeric * 1e6, false)`,
  'a metered runtime is charged its model calls, and no more': `
    SELECT id FROM metered
    WHERE (SELECT sum(charged_cost_micros) FROM usage_hours WHERE runtime_id = id)
      <> (SELECT sum(charged_cost_micros) FROM model_calls WHERE runtime_id = id)
        + (SELECT coalesce(sum(reserved_cost_micros), 0) FROM attempts WHERE runtime_id = id AND NOT attempts.metered)`,
  'no concurrency limit is passed': `
    SELECT runtime_id, at, leases FROM (
      SELECT *, sum(change) OVER (PARTITION BY runtime_id ORDER BY at, change) AS leases FROM (
        SELECT runtime_id, pg_temp.real_time(claimed_at) AS at, 1 AS change FROM attempts
        UNION ALL SELECT runtime_id, least(pg_temp.real_time(ended_at), pg_temp.real_time(expires_at)), -1
        FROM attempts) changes) c
    JOIN runtimes r ON r.id = runtime_id WHERE leases > (r.policy ->> 'concurrency')::int`,
  'no job, lease or ticket is left': `
    SELECT 'job' AS what, id, state FROM jobs WHERE state IN ('queued', 'running', 'suspended')
    UNION ALL SELECT 'lease', job_id, NULL FROM attempts WHERE ended_at IS NULL
    UNION ALL SELECT 'ticket', id, state::text FROM pgboss.job WHERE name IN (SELECT id::text FROM runtimes)`,
  "the runtimes' counts are true": `
    SELECT id, job_counts FROM runtimes r
    WHERE (SELECT jsonb_object_agg(key, value) FROM jsonb_each(job_counts) WHERE value <> '0') IS DISTINCT FROM
        (SELECT jsonb_object_agg(state, n) FROM (SELECT state, count(*) AS n FROM jobs WHERE runtime_id = r.id GROUP BY 1) s)
      OR (SELECT sum(calls) FROM usage_hours WHERE runtime_id = r.id) <> (SELECT count(*) FROM attempts WHERE runtime_id = r.id)`,
};

const tallies = `
  SELECT (SELECT json_object_agg(state, n) FROM (SELECT state, count(*) AS n FROM questions GROUP BY 1 ORDER BY 2 DESC) s) AS outcomes,
    count(*)::int AS attempts, count(*) FILTER (WHERE finish_digest IS NULL)::int AS "lapsedLeases" FROM attempts`;

/** Puts the times that were read while the clock was set back into the order in which things happened. */
const realTime = ({ start, stepMs }) => `
  CREATE FUNCTION pg_temp.real_time(at timestamptz) RETURNS timestamptz LANGUAGE sql AS
  $$SELECT CASE WHEN at < '${start.toISOString()}' THEN at + interval '${stepMs} ms' ELSE at END$$`;

/** `breaches` has a list for each promise, which is empty where it was kept. */
export async function audit(client, acknowledgedIds, clock, billedUsd) {
  await client.query(realTime(clock));
  await client.query('CREATE TEMP TABLE acknowledged AS SELECT unnest($1::uuid[]) AS id', [acknowledgedIds]);
  await client.query('CREATE TEMP TABLE bill AS SELECT $1::bigint AS billed', [Math.round(billedUsd * 1e6)]);
  await client.query(`CREATE TEMP TABLE metered AS
    SELECT r.id FROM runtimes r JOIN identities i ON i.id = agent_id WHERE i.name = 'metered'`);
  await client.query(`ANALYZE; SET work_mem = '512MB'`);
  const breaches = {};
  for (const [promise, query] of Object.entries(promises))
    breaches[promise] = (await client.query(query)).rows;
  return { breaches, ...(await client.query(tallies)).rows[0] };
}
