import { describeFault } from '../../shared/contract/faults.js';
import { databaseAway, readHealth } from '../../shared/service/health-report.js';
import type { Operations } from './call.js';

const serviceNames = ['api', 'dispatcher', 'scanner'] as const;

export const healthOperations = {
  // It needs no token, and so does not tell how many replicas there are.
  async 'server.health'(_, call) {
    const { services, faults } = await readHealth(call);
    if (faults.includes('database_unreachable')) throw databaseAway();
    if (!services)
      return serviceNames.map((service) => ({
        service,
        silentMs: null,
        notified: false,
        faults: faults.map(describeFault),
      }));
    return services.map(({ service, replicas, notified, silentMs, faults }) => ({
      service,
      silentMs,
      notified: notified === replicas,
      faults: faults.map(describeFault),
    }));
  },
} satisfies Partial<Operations>;
