// Schedules on pg-boss: a deferred ticket for a single send, and its cron for a repeated one. Either
// way a ticket with the schedule's id turns up in one queue when a send is due.
import type { PgBoss } from 'pg-boss';
import { TmError, messageOf } from '../contract/errors.js';
import type { Transaction } from '../db/database.js';

export interface Cron {
  cron: string;
  timeZone: string;
}

export const timetableQueue = 'schedules';

export class Timetable {
  constructor(private readonly boss: PgBoss) {}

  async sendAt(db: Transaction, scheduleId: string, at: Date): Promise<void> {
    // Sends that fell due during downtime go out in the order of their times. It fits 32 bits until 2106.
    const priority = 2 ** 31 - 1 - Math.floor(at.getTime() / 1000);
    const ticket = { id: scheduleId, data: { scheduleId }, startAfter: at, priority };
    await this.boss.insert(timetableQueue, [ticket], { db });
  }

  repeat(db: Transaction, scheduleId: string, { cron, timeZone }: Cron): Promise<void> {
    const options = { db, key: scheduleId, tz: timeZone, missed: 'once' as const };
    return this.boss.schedule(timetableQueue, cron, { scheduleId }, options);
  }

  /** A ticket is locked before its schedule's row, so call this first. */
  async cancel(db: Transaction, scheduleId: string): Promise<void> {
    await this.boss.deleteJob(timetableQueue, scheduleId, { db });
    await this.boss.unschedule(timetableQueue, scheduleId, { db });
  }

  /** The schedule of the next ticket that is due. The ticket is gone if, and only if, `db` commits. */
  async takeDue(db: Transaction): Promise<string | undefined> {
    const [ticket] = await this.boss.fetch<{ scheduleId: string }>(timetableQueue, { db });
    if (ticket) await this.boss.deleteJob(timetableQueue, ticket.id, { db });
    return ticket?.data.scheduleId;
  }

  /** Throws if the expression has a fault or never comes round. */
  nextRun({ cron, timeZone }: Cron, from: Date): Date {
    try {
      return this.boss.previewSchedule(cron, { tz: timeZone, from, count: 1 })[0] as Date;
    } catch (error) {
      throw new TmError(
        'invalid_schedule',
        `cron: ${JSON.stringify(cron)} is not valid: ${messageOf(error)}.`,
      );
    }
  }
}
