// Release 0.1.0 has pg-boss keep each schedule's time: a deferred ticket for a single send, and its cron
// for a repeated one. Its databases hold such schedules, and its replicas add more during an upgrade.
import type { PgBoss } from 'pg-boss';
import type { Transaction } from '../db/database.js';

export const timetableQueue = 'schedules';

export class Timetable {
  constructor(private readonly boss: PgBoss) {}

  /**
   * Once `db` commits, no dispatcher of that release sends the schedule. It waits for one that is doing
   * so, which locks the ticket before the schedule's row, so call this before locking that row.
   */
  async forget(db: Transaction, scheduleId: string): Promise<void> {
    // First, or its cron could add a ticket behind the search.
    await this.boss.unschedule(timetableQueue, scheduleId, { db });
    for (;;) {
      const tickets = await this.boss.findJobs(timetableQueue, { data: { scheduleId }, db });
      if (tickets.length === 0) return;
      const ids = tickets.map(({ id }) => id);
      await this.boss.deleteJob(timetableQueue, ids, { db });
    }
  }
}
