import { checkCron } from '../../services/api/schedules/timing.js';
import { nextRun } from '../../shared/schedules/cron.js';

/** Throws what the server would say of this schedule. */
export function tryCron(cron: string, timeZone: string): void {
  nextRun(checkCron({ cron, timeZone }), new Date());
}
