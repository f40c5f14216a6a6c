import { TmError } from '../../../shared/contract/errors.js';
import { advisoryLocks } from '../../../shared/db/advisory-locks.js';
import type { Transaction } from '../../../shared/db/database.js';
import { countedBytes } from '../../../shared/files/quota.js';
import { type StoredMessage, storedMessage, toMessage } from '../../../shared/messages/stored.js';
import { settleQuestions } from '../../../shared/questions/settle.js';
import { closeCopies } from '../../../shared/requests/lapse.js';
import { tellMembers } from '../../../shared/rooms/membership.js';
import { resolveRoom } from '../../../shared/rooms/resolve.js';
import { lockEntries } from '../../../shared/search/indexing.js';
import type { Call, Operations } from '../call.js';
import { readMessage } from '../messages/read.js';
import { type Traces, findTraces, scrubRuntimes } from './traces.js';

const findErasable = `
  SELECT ${storedMessage} AS message FROM messages m
  WHERE id = $1 AND $2 IN (sender_id, (SELECT coalesce(owner_id, former_owner_id) FROM identities WHERE id = m.sender_id))`;

const lockProgress = `
  SELECT pg_advisory_xact_lock(${advisoryLocks.messageProgress}, key)
  FROM (SELECT DISTINCT hashtext(id::text) AS key FROM unnest($1::uuid[]) id ORDER BY 1) keys`;

// The digest goes too, since a short secret could be guessed from it.
const blank = `
  WITH blanked AS (
    UPDATE messages SET text = '', files = NULL, changes = NULL, send_digest = NULL, lineage = lineage - 'request',
      event = CASE WHEN event IS NOT NULL THEN jsonb_strip_nulls(jsonb_build_object('kind', event -> 'kind', 'origin', event -> 'origin')) END,
      erased_at = coalesce(erased_at, tm_now())
    WHERE id = ANY($1) RETURNING created_at, seq, id)
  DELETE FROM search_entries e USING blanked b WHERE (e.created_at, e.seq, e.message_id) = (b.created_at, b.seq, b.id)`;

const blankRequest = `
  UPDATE requests SET text = '', choices = '[]', action = NULL,
    state = CASE state WHEN 'waiting' THEN 'cancelled' ELSE state END
  WHERE id = $1`;

// A message that is no question has nothing to cancel, and its jobs must end all the same.
const reviewJobs = `
  INSERT INTO job_reviews (runtime_id, job_id)
  SELECT runtime_id, id FROM jobs WHERE message_id = ANY($1) AND state IN ('queued', 'running', 'suspended')
  RETURNING runtime_id`;

const dropFiles = `
  WITH dropped AS (DELETE FROM files WHERE id = ANY($2) RETURNING ${countedBytes} AS bytes)
  UPDATE file_usage SET bytes = bytes - (SELECT coalesce(sum(bytes), 0) FROM dropped) WHERE identity_id = $1`;

export const eraseOperations = {
  async 'messages.erase'({ room, messageId }, call) {
    const { db } = call;
    const message = await findOwn(call, room, messageId);
    const traces = await findTraces(db, message);
    // Before, so that the receipt of a project that this cancels cannot quote it. Again afterwards,
    // for what a handler has stored in between.
    await scrubRuntimes(db, message, traces);
    await db.transaction((tx) => erase(tx, message, traces));
    for (const roomId of roomsOf(traces)) await db.transaction((tx) => announce(tx, roomId));
    await scrubRuntimes(db, message, await findTraces(db, message));
    await db.queryByCost(
      `UPDATE schedules SET message = message || '{"text": ""}', send_digest = NULL WHERE spent AND last_message_id = $1`,
      [messageId],
    );
    return toMessage(await readMessage(db, message.roomId, messageId));
  },
} satisfies Partial<Operations>;

/** With the room's id it need not be open: an owner is in none of their agent's rooms, and a sender may have left. */
async function findOwn({ db, caller }: Call, room: string, messageId: string): Promise<StoredMessage> {
  const [own] = await db.query<{ message: StoredMessage }>(findErasable, [messageId, caller.id]);
  if (own?.message.roomId === room) return own.message;
  await readMessage(db, (await resolveRoom(db, caller.id, room)).id, messageId);
  if (own) return own.message;
  throw new TmError(
    'forbidden',
    "Only a message's sender, or the owner of the agent that sent it, can erase it.",
  );
}

const roomsOf = ({ copies }: Traces) => [...new Set(copies.map(({ roomId }) => roomId))];

/** Apart from the erasing, which would otherwise hold up the room's sends while it drops files. */
async function announce(tx: Transaction, roomId: string): Promise<void> {
  tx.write('UPDATE rooms SET erasures = coalesce(erasures, 0) + 1 WHERE id = $1', [roomId]);
  await tellMembers(tx, roomId);
}

async function erase(tx: Transaction, message: StoredMessage, traces: Traces): Promise<void> {
  const { copies, requestId, answeredRequestId, workedOnIds } = traces;
  const ids = copies.map(({ id }) => id);
  tx.allowBulk();
  lockEntries(tx, roomsOf(traces));
  tx.write(lockProgress, [ids]);
  tx.write(blank, [ids]);
  tx.write('DELETE FROM progress WHERE message_id = ANY($1)', [workedOnIds]);
  if (answeredRequestId)
    tx.write(
      `UPDATE requests SET answer_text = '' WHERE id = $1 AND answer_id = $2 AND answer_text IS NOT NULL`,
      [answeredRequestId, message.id],
    );
  if (requestId) {
    tx.write(blankRequest, [requestId]);
    await closeCopies(tx, requestId);
  }
  await settleQuestions(tx, { ends: ids.map((questionId) => ({ questionId, state: 'cancelled' })) });
  for (const { runtimeId } of await tx.query<{ runtimeId: string }>(reviewJobs, [ids])) {
    tx.notify('tm_dispatcher', runtimeId);
    tx.notify('tm_api', `check:${runtimeId}`);
  }
  const fileIds = copies.flatMap(({ files }) => files ?? []).map(({ id }) => id);
  if (fileIds.length > 0) tx.write(dropFiles, [message.sender.id, fileIds]);
}
