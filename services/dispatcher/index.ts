// The dispatcher alone decides whether a runtime may start work now. It also ends lapsed leases and
// passed deadlines, and resumes the jobs whose questions have ended.
import { jobKinds } from '../../shared/job-kinds/job-kinds.js';
import { serveHealth } from '../../shared/service/health.js';
import type { Service } from '../../shared/platform/http-server.js';
import { Lanes } from '../../shared/platform/lanes.js';
import type { Logger } from '../../shared/platform/log.js';
import { metrics } from '../../shared/service/metrics.js';
import { endLapsedRequests } from '../../shared/requests/lapse.js';
import { startService } from '../../shared/service/service.js';
import type { Settings } from '../../shared/platform/settings.js';
import { followClock } from './clock-step.js';
import { prune } from './prune.js';
import { expireQuestions, postOutcomeNotices, reviewQuestions } from './questions.js';
import { adoptSchedules, clearEndedSchedules, sendDueMessage } from './schedules.js';
import { indexRooms } from './search-index.js';
import { visitRuntime } from './visit.js';

const pruneEveryMs = 600_000;

const dueSoon = `
  SELECT id, extract(epoch FROM due_at - tm_now())::float8 * 1000 AS due_in_ms
  FROM runtimes WHERE due_at <= (SELECT tm_now() + $1 * interval '1 ms')
  UNION ALL SELECT DISTINCT runtime_id, 0 FROM job_reviews`;

export function startDispatcher(settings: Settings, rootLog: Logger, kinds = jobKinds): Promise<Service> {
  return startService('dispatcher', settings, rootLog, async (parts) => {
    const { log } = parts;
    const store = { ...parts.store, kinds };
    const timers = new Map<string, NodeJS.Timeout>();

    /** What is due later than the next sweep is left to that sweep. */
    function visitIn(runtimeId: string, delayMs = Infinity, amongHowMany = 1): void {
      clearTimeout(timers.get(runtimeId));
      timers.delete(runtimeId);
      if (delayMs <= 0) lanes.request(runtimeId, amongHowMany);
      else if (delayMs <= settings.sweepMs)
        timers.set(runtimeId, setTimeout(() => visitIn(runtimeId, 0), delayMs + 1).unref());
    }

    const lanes = parts.add(
      new Lanes(async (runtimeId) => {
        const { dueInMs, lapsedLeases, refusal } = await visitRuntime(
          store,
          runtimeId,
          settings.grantSeconds * 1000,
        );
        if (lapsedLeases > 0) log.warn({ runtimeId, lapsedLeases }, 'leases lapsed');
        metrics.lapsedLeases.inc(lapsedLeases);
        if (refusal) metrics.grantRefusals.inc({ reason: refusal });
        visitIn(runtimeId, dueInMs);
        return false;
      }, parts),
    );
    await parts.follow(lanes.request, async () => {
      const due = await store.db.query<{ id: string; dueInMs: number }>(dueSoon, [settings.sweepMs]);
      for (const { id, dueInMs } of due) visitIn(id, dueInMs, due.length);
    });
    parts.every('questions', settings.sweepMs, async () => {
      const more = [
        await endLapsedRequests(store.db),
        await expireQuestions(store.db),
        await reviewQuestions(store.db),
        await postOutcomeNotices(store.db),
      ];
      return more.includes(true) ? 0 : undefined;
    });
    parts.every('prune', pruneEveryMs, async () =>
      (await prune(store.db, settings.keepAttemptsHours)) ? settings.sweepMs / 10 : undefined,
    );
    parts.every('schedules', settings.sweepMs, async () =>
      (await adoptSchedules(store)) || (await sendDueMessage(store)) || (await clearEndedSchedules(store))
        ? 0
        : undefined,
    );
    parts.every('search', 5 * settings.sweepMs, indexRooms(store.db, 5 * settings.sweepMs));
    parts.every('clock', 5 * settings.sweepMs, () => followClock(store, settings.leaseSeconds * 1000, log));
    return parts.add(await serveHealth(parts)).url;
  });
}
