// The scanner alone decides which messages become jobs.
import { distinctValues } from '../../shared/db/distinct-values.js';
import { jobKinds } from '../../shared/job-kinds/job-kinds.js';
import { serveHealth } from '../../shared/service/health.js';
import type { Service } from '../../shared/platform/http-server.js';
import { Lanes } from '../../shared/platform/lanes.js';
import type { Logger } from '../../shared/platform/log.js';
import { startService } from '../../shared/service/service.js';
import type { Settings } from '../../shared/platform/settings.js';
import { scanOnePage } from './scan.js';

export function startScanner(settings: Settings, rootLog: Logger, kinds = jobKinds): Promise<Service> {
  return startService('scanner', settings, rootLog, async (parts) => {
    const store = { ...parts.store, kinds };
    const lanes = parts.add(new Lanes((runtimeId) => scanOnePage(store, runtimeId), parts));
    await parts.follow(lanes.request, async () => {
      const asking = await store.db.query<{ runtimeId: string }>(
        `SELECT value AS runtime_id FROM ${distinctValues('scan_requests', 'runtime_id')} asking`,
      );
      for (const { runtimeId } of asking) lanes.request(runtimeId, asking.length);
    });
    return parts.add(await serveHealth(parts)).url;
  });
}
