// Where else the server may hold a message's words. Other messages that quote it are their senders' own.
import type { Database } from '../../../shared/db/database.js';
import type { StoredMessage } from '../../../shared/messages/stored.js';
import { lockRuntime } from '../../../shared/runtimes/lock.js';

export interface Traces {
  /** The message itself, and for a request to several people each one's copy. */
  copies: { id: string; roomId: string }[];
  /** The request that it puts, and the one that it may have answered. */
  requestId: string | null;
  answeredRequestId: string | null;
  /** The messages whose progress may show it: itself, and the one whose job wrote it or was given it. */
  workedOnIds: string[];
  runtimeIds: string[];
}

const find = `
  WITH put AS (SELECT request_id AS id FROM request_copies WHERE message_id = $1),
    answered AS (SELECT request_id AS id FROM request_copies WHERE message_id = $3)
  SELECT (SELECT id FROM put) AS request_id, (SELECT id FROM answered) AS answered_request_id,
    ARRAY(SELECT json_build_object('id', message_id, 'roomId', (SELECT room_id FROM messages WHERE id = c.message_id))
      FROM request_copies c WHERE request_id = (SELECT id FROM put) AND message_id <> $1) AS copies,
    ARRAY(
      SELECT $1::uuid
      UNION ALL SELECT about_id FROM requests WHERE id = ANY(ARRAY[(SELECT id FROM put), (SELECT id FROM answered)])
      UNION ALL SELECT message_id FROM jobs j WHERE id = $5 AND (SELECT agent_id FROM runtimes WHERE id = j.runtime_id) = $4
      UNION ALL SELECT message_id FROM jobs j WHERE message_id = $3 AND (SELECT agent_id FROM runtimes WHERE id = j.runtime_id) = $4
    ) AS worked_on_ids,
    ARRAY(SELECT r.id FROM members m JOIN runtimes r ON r.agent_id = m.identity_id WHERE m.room_id = $2
      AND (EXISTS (SELECT FROM jobs WHERE message_id = $1 AND runtime_id = r.id OFFSET 0)
        OR EXISTS (SELECT FROM notes WHERE runtime_id = r.id AND room_id = $2 AND $1 = ANY(source_message_ids) OFFSET 0))
    ) AS runtime_ids`;

const gone = `'(erased)'`;

/** With no runtime, it is for a project that has outlived its own. */
const scrub = `
  WITH job AS (
    UPDATE jobs SET last_error = NULL, handler_state = NULL WHERE message_id = $1 AND runtime_id = $3
  ), note AS (
    DELETE FROM notes WHERE runtime_id = $3 AND room_id = $2 AND $1 = ANY(source_message_ids)
  ), project AS (
    UPDATE projects SET title = ${gone}, refused = '[]' WHERE message_id = $1 AND runtime_id IS NOT DISTINCT FROM $3 RETURNING id
  ), task AS (
    UPDATE tasks SET title = ${gone}, acceptance = ${gone}, failure_detail = NULL,
      evidence = CASE WHEN evidence IS NOT NULL THEN ${gone} END,
      last_failure = CASE WHEN last_failure IS NOT NULL THEN ${gone} END
    WHERE project_id = ANY(ARRAY(SELECT id FROM project)))
  UPDATE project_turns SET failure = ${gone} WHERE project_id = ANY(ARRAY(SELECT id FROM project)) AND failure IS NOT NULL`;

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
  return { ...found, copies: [{ id, roomId }, ...found.copies] };
}

/** Each under its own lock, or a finish that is under way would write back what it had read. */
export async function scrubRuntimes(
  db: Database,
  { id, roomId }: StoredMessage,
  { runtimeIds }: Traces,
): Promise<void> {
  for (const runtimeId of [...runtimeIds, null]) {
    await db.transaction(async (tx) => {
      if (runtimeId) await lockRuntime(tx, runtimeId);
      tx.write(scrub, [id, roomId, runtimeId]);
    });
  }
}
