import type { Attention } from '../contract/schemas/messages.js';
import type { Transaction } from '../db/database.js';
import { type QuestionChanges, settleQuestions } from '../questions/settle.js';
import { roomNotFound } from '../rooms/resolve.js';
import { type Lineage, isPastHopLimit } from './lineage.js';
import type { EventFields } from './stored.js';

export interface Draft {
  id: string;
  roomId: string;
  senderId: string;
  text: string;
  /** A message of the same room. */
  replyTo?: string;
  attention?: Attention['kind'];
  deadline?: Date | null;
  mentions?: string[];
  event?: EventFields;
  lineage?: Lineage;
  /** On a question: post an event to the asker if it ends without an answer. */
  notify?: boolean;
  /** On the first part of a long answer: how many consecutive messages it takes. */
  parts?: number;
  /** It comes from no job. */
  byHand?: boolean;
  sendKey?: string;
  sendDigest?: string;
}

export interface Posted {
  seq: string;
  threadId: string;
  createdAt: Date;
}

// A statement of its own, so that the next one sees the members and runtimes as they are once the
// locks are held. Holding them to the commit makes seq order the order of commits.
const lockRooms = 'SELECT FROM rooms WHERE id = ANY($1) ORDER BY id FOR NO KEY UPDATE';

const append = `
  WITH draft AS (
    SELECT * FROM json_to_recordset($1) AS d(
      id uuid, "roomId" uuid, "senderId" uuid, text text, "replyTo" uuid, attention text, deadline timestamptz,
      mentions uuid[], event jsonb, lineage jsonb, notify boolean, "sendKey" text, "sendDigest" text, place int)
  ), room AS (
    UPDATE rooms r SET last_seq = r.last_seq + added.count,
      last_at = greatest(r.last_at, date_trunc('milliseconds', tm_now()))
    FROM (SELECT "roomId", count(*) FROM draft GROUP BY 1) added WHERE r.id = added."roomId"
    RETURNING r.id, r.kind, r.last_seq - added.count AS seq_before, r.last_at,
      ARRAY(SELECT identity_id FROM members WHERE room_id = r.id AND open) AS member_ids
  ), placed AS (
    SELECT d.*, room.seq_before + d.place AS seq, room.last_at, room.member_ids,
      coalesce((SELECT thread_id FROM messages WHERE id = d."replyTo"), d.id) AS thread_id,
      CASE WHEN d.event IS NOT NULL THEN room.member_ids
        ELSE array_remove(CASE room.kind WHEN 'group' THEN coalesce(d.mentions, '{}') ELSE room.member_ids END, d."senderId")
      END AS addressees
    FROM draft d JOIN room ON room.id = d."roomId" WHERE d."senderId" = ANY(room.member_ids)
  ), stored AS (
    INSERT INTO messages (id, room_id, seq, sender_id, thread_id, reply_to, created_at, deadline, attention,
      mentions, text, event, lineage, send_key, send_digest)
    SELECT id, "roomId", seq, "senderId", thread_id, "replyTo", last_at, deadline, attention,
      mentions, text, event, lineage, "sendKey", "sendDigest" FROM placed
  ), asked AS (
    INSERT INTO questions (message_id, room_id, seq, asker_id, addressees, deadline, parent_job_id, notice)
    SELECT id, "roomId", seq, "senderId", addressees, deadline, (lineage -> 'ancestors' ->> -1)::uuid,
      CASE WHEN notify THEN 'wanted' END
    FROM placed WHERE attention = 'question'
  ), scans AS (
    INSERT INTO scan_requests (runtime_id, room_id)
    SELECT DISTINCT runtimes.id, p."roomId" FROM placed p JOIN runtimes ON runtimes.agent_id = ANY(p.addressees)
    WHERE p.attention IS NULL OR p.attention = 'question'
    RETURNING runtime_id
  )
  SELECT id, seq, thread_id, last_at AS created_at, to_json(member_ids) AS member_ids,
    to_json(ARRAY(SELECT runtime_id FROM scans)) AS scanning_runtime_ids
  FROM placed`;

/**
 * Stores messages in the order given, asks for the scans that they need, and settles the questions
 * that they answer. Rooms and then questions are the last locks in the order, so a transaction calls
 * this once, at its end, and passes its other changes to questions along.
 */
export async function postMessages(
  tx: Transaction,
  drafts: Draft[],
  changes: QuestionChanges = {},
): Promise<Posted[]> {
  const answers = drafts.flatMap(({ id, replyTo, senderId, attention, parts = 1, byHand }) =>
    replyTo && attention !== 'question' && attention !== 'information'
      ? [{ questionId: replyTo, id, senderId, parts, byHand }]
      : [],
  );
  const overLimit = drafts
    .filter(({ attention, lineage }) => attention === 'question' && isPastHopLimit(lineage))
    .map(({ id }) => ({ questionId: id, state: 'failed' as const, reason: 'chain_limit' as const }));
  const [posted] = await Promise.all([
    drafts.length > 0 ? appendAll(tx, drafts) : [],
    settleQuestions(tx, { ...changes, answers, ends: [...(changes.ends ?? []), ...overLimit] }),
  ]);
  return posted;
}

async function appendAll(tx: Transaction, drafts: Draft[]): Promise<Posted[]> {
  const counts = new Map<string, number>();
  const placed = drafts.map((draft) => {
    const place = (counts.get(draft.roomId) ?? 0) + 1;
    counts.set(draft.roomId, place);
    return { ...draft, place };
  });
  tx.write(lockRooms, [[...counts.keys()]]);
  const rows = await tx.query<Posted & { id: string; memberIds: string[]; scanningRuntimeIds: string[] }>(
    append,
    [JSON.stringify(placed)],
  );
  if (rows.length < drafts.length) throw roomNotFound();
  for (const runtimeId of rows[0]?.scanningRuntimeIds ?? []) tx.notify('tm_scanner', runtimeId);
  for (const memberId of rows.flatMap((row) => row.memberIds)) tx.notify('tm_api', `identity:${memberId}`);
  const byId = new Map(rows.map((row) => [row.id, row]));
  return drafts.map(({ id }) => byId.get(id) as Posted);
}
