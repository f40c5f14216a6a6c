import { readReplicas } from '../../shared/service/replicas.js';
import type { Operations } from './call.js';

export const healthOperations = {
  // It needs no token, and so does not tell how many replicas there are.
  async 'server.health'(_, { db }) {
    return (await readReplicas(db)).map(({ service, replicas, notified, silentMs }) => ({
      service,
      silentMs,
      notified: notified === replicas,
    }));
  },
} satisfies Partial<Operations>;
