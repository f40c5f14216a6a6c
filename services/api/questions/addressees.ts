/**
 * The SQL for how the addressees of the row of `questions` named `q` stand, if it has several. The first
 * answer ends a question, so its state says nothing of the others. Somebody with no runtime may always answer yet.
 */
export const addresseeCounts = `CASE WHEN cardinality(q.addressees) > 1 THEN (
  WITH replied AS MATERIALIZED (
    SELECT ARRAY(
      SELECT sender_id FROM messages
      WHERE thread_id = (SELECT thread_id FROM messages WHERE id = q.message_id) AND seq > q.seq AND reply_to = q.message_id
        AND coalesce(attention, 'response') = 'response') AS ids
  ), standing AS MATERIALIZED (
    SELECT CASE
      WHEN addressee = ANY(replied.ids) THEN 'answered'
      WHEN q.state IN ('open', 'answered') AND coalesce(runtime.busy, true) THEN 'pending'
      WHEN runtime.failed THEN 'failed' END AS state
    FROM replied, unnest(q.addressees) addressee CROSS JOIN LATERAL (
      SELECT bool_or(job.state IN ('failed', 'dead_letter')) AS failed,
        bool_or(coalesce(job.state IN ('queued', 'running', 'suspended'),
          (SELECT open FROM members WHERE room_id = q.room_id AND identity_id = addressee)
          AND coalesce((SELECT seq FROM cursors WHERE runtime_id = r.id AND room_id = q.room_id), 0) < q.seq)) AS busy
      FROM runtimes r LEFT JOIN LATERAL (
        SELECT state FROM jobs WHERE message_id = q.message_id AND runtime_id = r.id OFFSET 0) job ON true
      WHERE r.agent_id = addressee) runtime)
  SELECT json_build_object('total', count(*), 'answered', count(*) FILTER (WHERE state = 'answered'),
    'pending', count(*) FILTER (WHERE state = 'pending'), 'failed', count(*) FILTER (WHERE state = 'failed'))
  FROM standing) END`;
