import type { ChangeSummary } from '../contract/schemas/changes.js';
import type { Attention } from '../contract/schemas/messages.js';
import { type Sql, combine } from '../db/combine.js';
import type { Transaction } from '../db/database.js';
import { type StoredFile, takeUploads } from '../files/uploads.js';
import { isCrowd } from '../platform/crowd.js';
import { type QuestionChanges, settleQuestions, settlingAtOnce } from '../questions/settle.js';
import { roomNotFound } from '../rooms/resolve.js';
import { type Lineage, isPastHopLimit } from './lineage.js';
import type { EventFields } from './stored.js';

export interface Draft {
  id: string;
  roomId: string;
  senderId: string;
  text: string;
  /** Uploads of the sender's. */
  files?: StoredFile[];
  changes?: ChangeSummary;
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
  /** It is a plain reply to what a running job has asked of its sender. */
  answersRequest?: boolean;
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
      mentions uuid[], files jsonb, changes jsonb, event jsonb, lineage jsonb, notify boolean, "sendKey" text, "sendDigest" text, place int)
  ), room AS (
    UPDATE rooms r SET last_seq = r.last_seq + added.count,
      last_at = date_trunc('milliseconds', greatest(r.last_at, tm_now()))
    FROM (SELECT "roomId", count(*) FROM draft GROUP BY 1) added WHERE r.id = added."roomId"
    RETURNING r.id, r.kind, r.last_seq - added.count AS seq_before, r.last_at,
      ARRAY(SELECT identity_id FROM members WHERE room_id = r.id AND open) AS member_ids
  ), placed AS (
    SELECT d.*, room.seq_before + d.place AS seq, room.last_at, room.member_ids,
      coalesce((SELECT thread_id FROM messages WHERE id = d."replyTo"), d.id) AS thread_id,
      CASE WHEN d.event IS NOT NULL THEN room.member_ids
        ELSE array_remove(CASE room.kind WHEN 'group' THEN coalesce(d.mentions, '{}') ELSE room.member_ids END, d."senderId")
      END AS addressees
    FROM draft d JOIN room ON room.id = d."roomId" WHERE tm_require(d."senderId" = ANY(room.member_ids), 'sender_is_member')
  ), stored AS (
    INSERT INTO messages (id, room_id, seq, sender_id, thread_id, reply_to, created_at, deadline, attention,
      mentions, text, files, changes, event, lineage, send_key, send_digest)
    SELECT id, "roomId", seq, "senderId", thread_id, "replyTo", last_at, deadline, attention,
      mentions, text, files, changes, event, lineage, "sendKey", "sendDigest" FROM placed
  ), asked AS (
    INSERT INTO questions (message_id, room_id, seq, asker_id, addressees, deadline, parent_job_id, notice)
    SELECT id, "roomId", seq, "senderId", addressees, deadline, (lineage -> 'ancestors' ->> -1)::uuid,
      CASE WHEN notify THEN 'wanted' END
    FROM placed WHERE attention = 'question'
  ), scans AS (
    INSERT INTO scan_requests (runtime_id, room_id)
    SELECT DISTINCT runtimes.id, p."roomId" FROM placed p JOIN runtimes ON runtimes.agent_id = ANY(p.addressees)
    WHERE p.attention IS NULL OR p.attention = 'question'
  )
  SELECT id, seq, thread_id, last_at AS created_at FROM placed`;

const tellMembers = `
  SELECT 'tm_api', (SELECT coalesce(string_agg('identity:' || identity_id, ' '), '') FROM members WHERE room_id = room AND open)
  FROM unnest($1::uuid[]) room`;

const tellScanners = `
  SELECT 'tm_scanner', r.id::text FROM members m JOIN runtimes r ON r.agent_id = m.identity_id
  WHERE m.room_id = ANY($1) AND EXISTS (SELECT FROM scan_requests WHERE runtime_id = r.id OFFSET 0)`;

// Many to a notification, which is how the scanner knows a crowd. The API is told before their first claims.
const tellOfCrowd = `
  SELECT channel, string_agg(prefix || id, ' ') FROM (SELECT id, row_number() OVER () / 100 AS part FROM (${tellScanners}) asked (service, id)) crowd,
    (VALUES ('tm_scanner', ''), ('tm_api', 'crowd:')) AS hint (channel, prefix)
  GROUP BY channel, part`;

/**
 * Stores messages in the order given, asks for the scans that they need, and settles the questions
 * that they answer. Rooms and then questions are the last locks in the order, so a transaction calls
 * this once, at its end, and passes its other changes to questions along. The commit need not wait for `posted`.
 */
export async function postMessages(
  tx: Transaction,
  drafts: Draft[],
  changes: QuestionChanges = {},
): Promise<{ posted: Promise<Posted[]> }> {
  const answers = drafts.flatMap(({ id, replyTo, senderId, attention, parts = 1, byHand }) =>
    replyTo && attention !== 'question' && attention !== 'information'
      ? [{ questionId: replyTo, id, senderId, parts, byHand }]
      : [],
  );
  const overLimit = drafts
    .filter(({ attention, lineage }) => attention === 'question' && isPastHopLimit(lineage))
    .map(({ id }) => ({ questionId: id, state: 'failed' as const, reason: 'chain_limit' as const }));
  const all = { ...changes, answers, ends: [...(changes.ends ?? []), ...overLimit] };
  const answered = settlingAtOnce(tx, all);
  const posted = drafts.length > 0 ? appendAll(tx, drafts, answered) : Promise.resolve([]);
  // Its failure is the transaction's.
  posted.catch(() => undefined);
  if (!answered) await settleQuestions(tx, all);
  for (const draft of drafts) takeUploads(tx, draft);
  return { posted };
}

async function appendAll(tx: Transaction, drafts: Draft[], answered?: Sql): Promise<Posted[]> {
  const counts = new Map<string, number>();
  const placed = drafts.map((draft) => {
    const place = (counts.get(draft.roomId) ?? 0) + 1;
    counts.set(draft.roomId, place);
    return { ...draft, place };
  });
  const roomIds = [...counts.keys()];
  tx.write(lockRooms, [roomIds]);
  tx.refuseWith('sender_is_member', roomNotFound);
  tx.notifyBy({ text: tellMembers, values: [roomIds] });
  if (drafts.some(({ attention = 'question' }) => attention === 'question'))
    tx.notifyBy({
      text: drafts.some(({ mentions }) => isCrowd(mentions?.length)) ? tellOfCrowd : tellScanners,
      values: [roomIds],
    });
  const { text, values } = combine({ answered }, { text: append, values: [JSON.stringify(placed)] });
  const byId = new Map((await tx.query<Posted & { id: string }>(text, values)).map((row) => [row.id, row]));
  return drafts.map(({ id }) => byId.get(id) as Posted);
}
