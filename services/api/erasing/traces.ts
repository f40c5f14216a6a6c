// Where else the server may hold a message's words. Other messages that quote it are their senders' own.
import { limits } from '../../../shared/contract/limits.js';
import type { Attachment } from '../../../shared/contract/schemas/attachments.js';
import type { Database } from '../../../shared/db/database.js';
import type { StoredMessage } from '../../../shared/messages/stored.js';
import { lockRuntime } from '../../../shared/runtimes/lock.js';

export interface Traces {
  /** The message itself, the other parts of its answer, and for a request to several people each one's copy. Also the events that may quote it. */
  copies: { id: string; roomId: string; files: Attachment[] | null }[];
  /** The request that it puts, and the one that it may have answered. */
  requestId: string | null;
  answeredRequestId: string | null;
  /** The messages whose jobs may have shown it: its own, the one that wrote it, and those of later turns. */
  workedOnIds: string[];
  runtimeIds: string[];
}

// The parts of an answer are stored by one statement, and have no key.
const find = `
  WITH own AS (SELECT * FROM messages WHERE id = $1),
    put AS (SELECT request_id AS id FROM request_copies WHERE message_id = $1),
    answered AS (SELECT request_id AS id FROM request_copies WHERE message_id = $3),
    copies AS (
      SELECT $1::uuid AS id
      UNION SELECT message_id FROM request_copies WHERE request_id = (SELECT id FROM put)
      UNION SELECT part.id FROM own CROSS JOIN LATERAL (
        SELECT * FROM messages WHERE room_id = own.room_id
          AND seq > own.seq - ${limits.replyParts} AND seq < own.seq + ${limits.replyParts} OFFSET 0) part
      WHERE (part.sender_id, part.reply_to, part.created_at, part.attention) = (own.sender_id, own.reply_to, own.created_at, own.attention)
        AND own.attention <> 'question' AND own.send_key IS NULL AND part.send_key IS NULL),
    worked_on AS (
      SELECT ARRAY(
        SELECT id FROM messages WHERE thread_id = (SELECT thread_id FROM own) AND seq >= (SELECT seq FROM own)
        UNION ALL SELECT about_id FROM requests WHERE id = ANY(ARRAY[(SELECT id FROM put), (SELECT id FROM answered)])
        UNION ALL SELECT message_id FROM jobs j WHERE id = $5 AND (SELECT agent_id FROM runtimes WHERE id = j.runtime_id) = $4
        UNION ALL SELECT message_id FROM jobs j WHERE message_id = $3 AND (SELECT agent_id FROM runtimes WHERE id = j.runtime_id) = $4
      ) AS ids OFFSET 0)
  SELECT (SELECT id FROM put) AS request_id, (SELECT id FROM answered) AS answered_request_id, ids AS worked_on_ids,
    ARRAY(SELECT (SELECT json_build_object('id', id, 'roomId', room_id, 'files', files) FROM messages WHERE id = c.id)
      FROM copies c) AS copies,
    ARRAY(SELECT r.id FROM members m JOIN runtimes r ON r.agent_id = m.identity_id WHERE m.room_id = $2
      AND (r.id = ANY(ARRAY(SELECT runtime_id FROM jobs WHERE message_id = ANY(ids)))
        OR EXISTS (SELECT FROM notes WHERE runtime_id = r.id AND room_id = $2 AND $1 = ANY(source_message_ids) OFFSET 0))
    ) AS runtime_ids
  FROM worked_on`;

// A handler's reason for a pause may quote its message, and the agent's owner has been told that reason.
const pauseEvents = `
  SELECT id, room_id, NULL AS files FROM messages
  WHERE room_id = ANY(ARRAY(
      SELECT coalesce(owner_id, former_owner_id) FROM members JOIN identities ON id = identity_id WHERE room_id = $1))
    AND event ->> 'kind' = 'paused' AND event ->> 'messageId' = ANY($2::text[])`;

const gone = `'(erased)'`;

/** With no runtime, it is for a project that has outlived its own. */
const scrub = `
  WITH job AS (
    UPDATE jobs SET last_error = NULL, handler_state = CASE WHEN message_id <> $1 THEN handler_state END
    WHERE message_id = ANY($4) AND (runtime_id = $3::uuid) IS TRUE AND (last_error IS NOT NULL OR message_id = $1)
  ), attempt AS (
    UPDATE attempts SET report = report - 'error' WHERE report ? 'error'
      AND job_id = ANY(ARRAY(SELECT id FROM jobs WHERE message_id = ANY($4) AND (runtime_id = $3::uuid) IS TRUE))
  ), pause AS (
    UPDATE runtimes SET pause = pause - 'note' WHERE id = $3 AND (pause ->> 'messageId')::uuid = ANY($4)
  ), note AS (
    DELETE FROM notes WHERE runtime_id = $3 AND room_id = $2 AND $1 = ANY(source_message_ids)
  ), project AS (
    UPDATE projects SET title = ${gone}, refused = '[]' WHERE message_id = $1 AND runtime_id IS NOT DISTINCT FROM $3 RETURNING id
  ), task AS (
    UPDATE tasks SET title = ${gone}, acceptance = ${gone}, failure_detail = NULL,
      last_check = jsonb_set(last_check, '{tail}', '""', false),
      evidence = CASE WHEN evidence IS NOT NULL THEN ${gone} END,
      last_failure = CASE WHEN last_failure IS NOT NULL THEN ${gone} END
    WHERE project_id = ANY(ARRAY(SELECT id FROM project)))
  UPDATE project_turns SET failure = CASE WHEN failure IS NOT NULL THEN ${gone} END,
    check_run = jsonb_set(check_run, '{tail}', '""', false)
  WHERE project_id = ANY(ARRAY(SELECT id FROM project))`;

export async function findTraces(
  db: Database,
  { id, roomId, replyTo, sender, lineage }: StoredMessage,
): Promise<Traces> {
  const [found] = (await db.query<Traces>(find, [
    id,
    roomId,
    replyTo,
    sender.id,
    lineage?.ancestors.at(-1),
  ])) as [Traces];
  const events = await db.queryByCost<Traces['copies'][number]>(pauseEvents, [roomId, found.workedOnIds]);
  return { ...found, copies: [...found.copies, ...events] };
}

/** Each under its own lock, or a finish that is under way would write back what it had read. */
export async function scrubRuntimes(
  db: Database,
  { id, roomId }: StoredMessage,
  { runtimeIds, workedOnIds }: Traces,
): Promise<void> {
  for (const runtimeId of [...runtimeIds, null]) {
    await db.transaction(async (tx) => {
      if (runtimeId) await lockRuntime(tx, runtimeId);
      tx.write(scrub, [id, roomId, runtimeId, workedOnIds]);
    });
  }
}
