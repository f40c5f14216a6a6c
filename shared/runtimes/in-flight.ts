/** The SQL for the charges of the runtime `$1` that may still come back, on the day that begins at that time. */
export const chargesInFlight = (dayStart: string) => `
  SELECT held.* FROM attempts a, LATERAL (
    SELECT job_id, charged_tokens, charged_cost_micros FROM model_calls
    WHERE runtime_id = $1 AND version = a.version AND settled_at IS NULL
    UNION ALL SELECT NULL, a.reserved_tokens, a.reserved_cost_micros WHERE NOT a.metered AND a.claimed_at >= ${dayStart}) held
  WHERE a.runtime_id = $1 AND a.ended_at IS NULL`;
