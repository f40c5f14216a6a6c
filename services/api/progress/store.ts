// Progress takes no runtime's lock and waits for no disk, so a flood of it holds up no job.
import type { Checked } from '../../../shared/contract/endpoints.js';
import { limits } from '../../../shared/contract/limits.js';
import { progressRowBytes } from '../../../shared/contract/schemas/progress.js';
import { advisoryLocks } from '../../../shared/db/advisory-locks.js';
import { byteLength } from '../../../shared/text/text.js';
import { tokenIsLive } from '../authenticate.js';
import type { Call } from '../call.js';
import { type HeldLease, heldLease, refuseLease } from '../jobs/held-lease.js';

// The agent's lock is taken before the message's. Both are held to the commit, so no reader passes a
// position that is yet to appear.
const fence = `
  SELECT held.*, set_config('synchronous_commit', 'off', true),
    pg_advisory_xact_lock(${advisoryLocks.agentProgress}, hashtext($4::text)),
    pg_advisory_xact_lock(${advisoryLocks.messageProgress}, hashtext(held.message_id::text))
  FROM (${heldLease} AND EXISTS (SELECT FROM tokens t WHERE id = $5 AND ${tokenIsLive}) OFFSET 0) held`;

const append = `
  WITH counted AS (
    UPDATE attempts a SET progress_batch = $5, progress_bytes = a.progress_bytes + $6::int,
      progress_dropped = a.progress_dropped + $7::bigint + CASE WHEN room.fits THEN 0 ELSE $8::int END,
      progress_step = CASE WHEN room.fits AND $9::text IS NOT NULL THEN $5 ELSE a.progress_step END
    FROM (SELECT progress_bytes + $6::int <= ${limits.progressBytes} AS fits FROM attempts WHERE runtime_id = $1 AND version = $2) room
    WHERE a.runtime_id = $1 AND a.version = $2 AND a.owner = $3 AND a.ended_at IS NULL AND a.expires_at > tm_now()
      AND a.progress_batch < $5 AND (SELECT agent_id FROM runtimes WHERE id = $1) = $4
    RETURNING a.job_id, a.progress_dropped, room.fits
  ), stored AS (
    INSERT INTO progress (runtime_id, version, batch, agent_id, message_id, attempt, step, bytes, step_title, events)
    SELECT $1, $2, added.batch, $4, j.message_id, j.attempt, j.step, added.bytes, added.title, added.events
    FROM counted JOIN jobs j ON j.id = counted.job_id CROSS JOIN LATERAL (
      SELECT $5 AS batch, $6::int AS bytes, $9::text AS title, $10::json AS events WHERE fits AND ($8::int > 0 OR $5 = 1)
        AND (SELECT erased_at IS NULL FROM messages WHERE id = j.message_id)
      UNION ALL
      SELECT 0, ${progressRowBytes}, NULL, json_build_array(json_build_object('type', 'dropped', 'count', progress_dropped))
      WHERE $7::bigint > 0 OR (NOT fits AND $8::int > 0)) added
    ON CONFLICT (runtime_id, version, batch) DO UPDATE
      SET position = excluded.position, created_at = excluded.created_at, events = excluded.events
  )
  SELECT coalesce((SELECT NOT fits FROM counted), progress_bytes > ${limits.progressBytes}) AS full
  FROM attempts WHERE runtime_id = $1 AND version = $2`;

export async function storeProgress(
  { runtimeId, lease, batch, events, dropped }: Checked<'jobs.progress'>,
  call: Call,
): Promise<{ full: boolean }> {
  const { db, caller } = call;
  const attempt = [runtimeId, lease.version, lease.owner, caller.id];
  const json = JSON.stringify(events);
  const steps = events.flatMap((event) => (event.type === 'step' && event.phase === 'start' ? event : []));
  const title = steps.length > 0 ? (steps.at(-1)?.title ?? '') : null;
  const sizes = [byteLength(json) + progressRowBytes, dropped, events.length];
  return db.transaction(async (tx) => {
    const [[held], [room]] = await Promise.all([
      tx.query<HeldLease>(fence, [...attempt, caller.tokenId]),
      tx.query<{ full: boolean }>(append, [...attempt, batch, ...sizes, title, json]),
    ]);
    if (!held || !room) throw await refuseLease({ ...call, db: tx }, runtimeId);
    tx.notify('tm_api', `progress:${held.messageId}`);
    tx.notify('tm_api', `progress:${caller.id}`);
    return room;
  });
}
