// Sends the scheduled messages whose time has come, and clears away the schedules that are over.
import { v7 as uuid } from 'uuid';
import { hasCode } from '../../shared/contract/errors.js';
import type { Transaction } from '../../shared/db/database.js';
import type { Store } from '../../shared/service/store.js';
import { type JobSource, isCancelled, loadJobs } from '../../shared/jobs/job-row.js';
import type { JobStore } from '../../shared/jobs/runtime-work.js';
import { firstLineage } from '../../shared/messages/lineage.js';
import { postMessages } from '../../shared/messages/post.js';
import { dayMs, earliest, later } from '../../shared/async/time.js';
import { nextRun } from '../../shared/schedules/cron.js';
import {
  type ScheduleRow,
  type ScheduledMessage,
  cronOf,
  isUntimed,
  nextTimeOf,
  scheduleColumns,
  tokenLives,
} from '../../shared/schedules/schedule-row.js';
import { lockRoom } from '../../shared/rooms/lock.js';

const batchSize = 100;

// A revoke has to wait for this lock, so nothing is sent once it has returned.
// Only a room's earliest is taken, so that one dispatcher never overtakes another there.
const lockFirstDue = `
  SELECT ${scheduleColumns}, ${tokenLives} AS token_lives FROM schedules s WHERE s.next_at <= (SELECT tm_now())
    AND NOT EXISTS (
      SELECT FROM schedules e WHERE (e.next_at, e.id) < (s.next_at, s.id) AND e.next_at IS NOT NULL AND e.room_id = s.room_id)
  ORDER BY s.next_at, s.id LIMIT 1 FOR NO KEY UPDATE SKIP LOCKED`;

const end = 'UPDATE schedules SET token_id = NULL, next_at = NULL WHERE id = $1';

const openMembers = 'SELECT identity_id AS id FROM members WHERE room_id = $1 AND open';

const recordRun = `
  UPDATE schedules SET last_run_at = $2, last_message_id = coalesce($3, last_message_id), last_error = $4, next_at = $5
  WHERE id = $1`;

const untimed = `SELECT id FROM schedules s WHERE ${isUntimed} ORDER BY id LIMIT ${batchSize}`;

const lockUntimed = `SELECT ${scheduleColumns} FROM schedules s WHERE s.id = $1 AND ${isUntimed} FOR NO KEY UPDATE`;

const over = `
  (SELECT id FROM schedules WHERE token_id IS NULL LIMIT ${batchSize})
  UNION
  (SELECT id FROM schedules WHERE spent AND last_run_at < (SELECT tm_now() - interval '30 days') LIMIT ${batchSize})`;

/** The message, the record of the run and the next time are one commit. Resolves to whether one was due. */
export function sendDueMessage({ db, kinds }: JobStore): Promise<boolean> {
  return db.transaction(async (tx) => {
    const [schedule] = await tx.query<ScheduleRow & { tokenLives: boolean }>(lockFirstDue);
    if (!schedule) return false;
    if (schedule.tokenLives && !(await wasCalledOff({ db: tx, kinds }, schedule))) await run(tx, schedule);
    else await tx.query(end, [schedule.id]);
    return true;
  });
}

/** What a job has scheduled is cancelled with the job. */
async function wasCalledOff(source: JobSource, { message }: ScheduleRow): Promise<boolean> {
  const [job] = await loadJobs(source, message.lineage?.ancestors.slice(-1) ?? []);
  return isCancelled(job);
}

async function run(tx: Transaction, schedule: ScheduleRow): Promise<void> {
  const { id, identityId, roomId, message, now } = schedule;
  const cron = cronOf(schedule);
  // From now, so that any number of missed runs are made up for once.
  const { nextAt, fault } = findTime(() => (cron ? nextRun(cron, now) : null), later(now, dayMs));
  await lockRoom(tx, roomId);
  const members = (await tx.query<{ id: string }>(openMembers, [roomId])).map((member) => member.id);
  const refusal = fault ?? findRefusal(members, identityId, message.mentions);
  if (refusal) return void (await tx.query(recordRun, [id, now, null, refusal, nextAt]));

  const draft = { ...toDraft(message, now), roomId, senderId: identityId };
  await tx.query(recordRun, [id, now, draft.id, null, nextAt]);
  await postMessages(tx, [draft]);
}

/** An upgrade of Node can drop a zone. Such a schedule must say so, and not stand in the way of the others. */
export function findTime(find: () => Date | null, tryAgainAt: Date): { nextAt: Date | null; fault?: string } {
  try {
    return { nextAt: find() };
  } catch (error) {
    if (!hasCode(error, 'invalid_schedule')) throw error;
    return { nextAt: tryAgainAt, fault: error.message };
  }
}

function toDraft({ deadline, deadlineInMs, lineage, ...content }: ScheduledMessage, now: Date) {
  const id = uuid();
  return {
    ...content,
    id,
    deadline: earliest(
      deadline === undefined ? null : new Date(deadline),
      deadlineInMs === undefined ? null : later(now, deadlineInMs),
    ),
    // A chain is named after its first message, and each run has a new one.
    lineage: lineage?.ancestors.length === 0 ? firstLineage(id, lineage) : lineage,
  };
}

function findRefusal(members: string[], senderId: string, mentions: string[] = []): string | undefined {
  if (!members.includes(senderId)) return 'The room was no longer open to you.';
  if (mentions.some((id) => !members.includes(id))) return 'Somebody whom it mentions had left the room.';
  return undefined;
}

/** Takes over from pg-boss the schedules that release 0.1.0 made. Resolves to whether there may be more. */
export async function adoptSchedules({ db, queue }: Store): Promise<boolean> {
  const found = await db.query<{ id: string }>(untimed);
  for (const { id } of found) {
    await db.transaction(async (tx) => {
      await queue.timetable.forget(tx, id);
      const [schedule] = await tx.query<ScheduleRow>(lockUntimed, [id]);
      if (!schedule) return;
      const { nextAt } = findTime(() => nextTimeOf(schedule), schedule.now);
      await tx.query('UPDATE schedules SET next_at = $2 WHERE id = $1', [id, nextAt]);
    });
  }
  return found.length === batchSize;
}

/** Resolves to whether there may be more. */
export async function clearEndedSchedules({ db, queue }: Store): Promise<boolean> {
  const ended = await db.query<{ id: string }>(over);
  for (const { id } of ended) {
    await db.transaction(async (tx) => {
      await queue.timetable.forget(tx, id);
      await tx.query('DELETE FROM schedules WHERE id = $1', [id]);
    });
  }
  return ended.length >= batchSize;
}
