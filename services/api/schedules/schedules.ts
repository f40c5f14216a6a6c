import { NIL, v7 as uuid } from 'uuid';
import { TmError } from '../../../shared/contract/errors.js';
import { limits } from '../../../shared/contract/limits.js';
import type { Schedule } from '../../../shared/contract/schemas/schedules.js';
import { readClock } from '../../../shared/db/clock.js';
import type { Transaction } from '../../../shared/db/database.js';
import { nextRun } from '../../../shared/schedules/cron.js';
import {
  type ScheduleRow,
  isUntimed,
  nextTimeOf,
  scheduleColumns,
  tokenLives,
} from '../../../shared/schedules/schedule-row.js';
import { type Operations, done } from '../call.js';
import { digestOf } from '../digest.js';
import { requireLiveToken } from '../authenticate.js';
import { lockIdentities } from '../identities/lock.js';
import { keyConflict } from '../messages/send.js';
import { prepareMessage } from './scheduled-message.js';
import { checkCron, checkSendTime } from './timing.js';

const listed = `s.identity_id = $1 AND NOT s.spent AND ${tokenLives}`;

const byKey = `SELECT ${scheduleColumns} FROM schedules s WHERE identity_id = $1 AND send_key = $2 AND ${tokenLives}`;

// The key of a schedule that has ended with its token is free again.
const freeKey = 'UPDATE schedules SET send_key = NULL WHERE identity_id = $1 AND send_key = $2';

const insert = `
  INSERT INTO schedules AS s (
    id, identity_id, token_id, room_id, message, send_at, delay_ms, cron, time_zone, next_at, send_key, send_digest)
  VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12) RETURNING ${scheduleColumns}`;

export const scheduleOperations = {
  async 'schedules.add'(input, { db, kinds, caller }) {
    const id = uuid();
    const now = await readClock(db);
    const repeated = input.cron === undefined ? undefined : checkCron(input);
    const nextAt = repeated ? nextRun(repeated, now) : checkSendTime(input, now, caller.expiresAt);
    const { roomId, message } = await prepareMessage({ db, kinds }, caller, id, input);
    const { key, room, chain, ...content } = input;
    const digest = digestOf([roomId, content]);

    const row = await db.transaction(async (tx) => {
      await lockIdentities(tx, caller.id);
      await requireLiveToken(tx, caller);
      const [first] = await tx.query<ScheduleRow>(byKey, [caller.id, key]);
      if (first && first.sendDigest !== digest) throw keyConflict();
      if (first) return first;
      await requireRoomForOneMore(tx, caller.id);
      await tx.query(freeKey, [caller.id, key]);
      const when = [repeated ? null : nextAt, input.inMs, repeated?.cron, repeated?.timeZone, nextAt];
      const values = [id, caller.id, caller.tokenId, roomId, message, ...when, key, digest];
      return (await tx.query<ScheduleRow>(insert, values))[0] as ScheduleRow;
    });
    return toSchedule(row);
  },

  async 'schedules.list'({ after = NIL, limit }, { db, caller }) {
    const rows = await db.query<ScheduleRow>(
      `SELECT ${scheduleColumns} FROM schedules s WHERE ${listed} AND s.id > $2 ORDER BY s.id LIMIT $3`,
      [caller.id, after, limit],
    );
    return rows.map(toSchedule);
  },

  'schedules.remove': ({ id }, { db, queue, caller }) =>
    db.transaction(async (tx) => {
      const values = [caller.id, id];
      const [untimed] = await tx.query(
        `SELECT FROM schedules s WHERE ${listed} AND s.id = $2 AND ${isUntimed}`,
        values,
      );
      if (untimed) await queue.timetable.forget(tx, id);
      // It may have been sent meanwhile.
      const [removed] = await tx.query(
        `DELETE FROM schedules s WHERE ${listed} AND s.id = $2 RETURNING 1`,
        values,
      );
      if (removed) return done;
      throw new TmError(
        'schedule_not_found',
        'You have no such schedule, or it has been sent. "tm schedules list" shows yours.',
      );
    }),
} satisfies Partial<Operations>;

async function requireRoomForOneMore(tx: Transaction, identityId: string): Promise<void> {
  const held = await tx.query(`SELECT FROM schedules s WHERE ${listed}`, [identityId]);
  if (held.length < limits.schedulesPerIdentity) return;
  throw new TmError(
    'schedule_limit',
    `An identity has at most ${limits.schedulesPerIdentity} schedules. End one with "tm schedules remove ID".`,
  );
}

function toSchedule(row: ScheduleRow): Schedule {
  const { cron, timeZone, sendAt, lastRunAt } = row;
  return {
    id: row.id,
    conversationId: row.roomId,
    text: row.message.text,
    kind: row.message.attention,
    at: sendAt?.toISOString(),
    cron: cron ?? undefined,
    timeZone: timeZone ?? undefined,
    nextAt: nextTimeOf(row)?.toISOString() ?? null,
    lastRunAt: lastRunAt?.toISOString(),
    lastMessageId: row.lastMessageId ?? undefined,
    lastError: row.lastError ?? undefined,
    createdAt: row.createdAt.toISOString(),
  };
}
