import { type JobStore, RuntimeWork } from '../../shared/jobs/runtime-work.js';
import { storedMessage } from '../../shared/messages/stored.js';
import { hasPass } from '../../shared/runtimes/lock.js';
import { countJobs } from '../../shared/runtimes/runtime-row.js';
import { accessibleTo } from '../../shared/runtimes/triggers.js';
import { type ScannedMessage, addJobs } from './add-jobs.js';

const pageSize = 500;

// The requests are deleted under the snapshot that reads the page. So a message is either on the
// page, or beyond a full one, or its own request is still there.
const takePage = `
  WITH room AS (
    SELECT room_id AS id, requested_at, agent_id, (SELECT kind FROM rooms WHERE id = room_id) AS kind,
      coalesce((SELECT seq FROM cursors c WHERE c.runtime_id = $1 AND c.room_id = s.room_id), 0) AS seq
    FROM scan_requests s, (SELECT agent_id FROM runtimes WHERE id = $1) r
    WHERE runtime_id = $1 AND ${hasPass} ORDER BY s.id LIMIT 1
  ), page AS (
    SELECT * FROM messages WHERE room_id = (SELECT id FROM room) AND seq > (SELECT seq FROM room) ORDER BY seq LIMIT ${pageSize}
  ), taken AS (
    DELETE FROM scan_requests WHERE ARRAY[runtime_id, room_id] = ARRAY[$1, (SELECT id FROM room)]
  ), rest AS (
    INSERT INTO scan_requests (runtime_id, room_id, requested_at)
    SELECT $1, id, requested_at FROM room WHERE (SELECT count(*) FROM page) = ${pageSize} RETURNING 1
  ), moved AS (
    INSERT INTO cursors (runtime_id, room_id, seq) SELECT $1, room_id, max(seq) FROM page GROUP BY room_id
    ON CONFLICT (runtime_id, room_id) DO UPDATE SET seq = excluded.seq
  )
  SELECT
    EXISTS (SELECT FROM rest)
      OR EXISTS (SELECT FROM scan_requests WHERE runtime_id = $1 AND room_id <> (SELECT id FROM room)) AS more,
    (SELECT coalesce(json_agg(json_build_object(
        'message', ${storedMessage}, 'roomKind', (SELECT kind FROM room), 'accessible', ${accessibleTo('(SELECT agent_id FROM room)')},
        'firstReplyTo', CASE WHEN m.event IS NOT NULL THEN (
          SELECT CASE WHEN runtime_id = $1 THEN reply_to END FROM jobs WHERE id = (m.lineage -> 'ancestors' ->> -1)::uuid) END,
        'isAwaited', CASE WHEN m.reply_to IS NULL THEN false ELSE EXISTS (
          SELECT FROM questions q WHERE q.message_id = m.reply_to AND q.answer_id = m.id AND q.asker_id = (SELECT agent_id FROM room)
            AND (SELECT lineage ? 'awaited' FROM messages WHERE id = q.message_id) OFFSET 0) END
      ) ORDER BY m.seq), '[]')
      FROM page m WHERE m.attention IS NULL OR m.attention = 'question') AS candidates`;

/**
 * Reads one page of one room that is waiting to be scanned, and commits its jobs, their tickets and
 * the cursor together. Returns whether the runtime has more to scan.
 */
export async function scanOnePage(store: JobStore, runtimeId: string): Promise<boolean> {
  const scanned = await store.db.transaction(async (tx) => {
    const [work, [page]] = await Promise.all([
      RuntimeWork.lockFor('scan', tx, store, runtimeId),
      tx.query<{ more: boolean; candidates: ScannedMessage[] }>(takePage, [runtimeId]),
    ]);
    if (work === 'busy') return undefined;
    if (!work) {
      await tx.query('DELETE FROM scan_requests WHERE runtime_id = $1', [runtimeId]);
      return undefined;
    }
    await addJobs(work, page?.candidates ?? []);
    await work.save({ isRedoneAfterCrash: true });
    return { more: page?.more, backlog: countJobs(work.runtime, 'queued') };
  });
  if (scanned) await store.queue.replanFor(scanned.backlog);
  return scanned?.more === true;
}
