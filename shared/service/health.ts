import { type ServerResponse, createServer } from 'node:http';
import { describeFault } from '../contract/faults.js';
import { type Service, listenOn } from '../platform/http-server.js';
import { type Examined, readHealth } from './health-report.js';
import { metricsContentType, renderMetrics } from './metrics.js';
import type { ServiceParts } from './service.js';

function answer(response: ServerResponse, status: number, text: string, type = 'text/plain'): void {
  response.writeHead(status, { 'content-type': type, 'cache-control': 'no-store' }).end(text);
}

/** What every service answers, by path. */
export const healthRoutes: Record<
  string,
  (replica: Examined, response: ServerResponse) => void | Promise<void>
> = {
  '/healthz': (_, response) => answer(response, 200, 'alive\n'),
  // For routing. With any other fault no replica would serve better, and this one can still say what is wrong.
  async '/readyz'(replica, response) {
    const { faults } = await readHealth(replica);
    const named = faults
      .map(describeFault)
      .map(({ code, message }) => `${code}: ${message}\n`)
      .join('');
    if (faults.includes('database_unreachable'))
      answer(response, 503, `the database is not available\n${named}`);
    else answer(response, 200, `ready\n${named}`);
  },
  '/metrics': async (replica, response) =>
    answer(response, 200, await renderMetrics(replica), metricsContentType),
};

/** The only listener of a service that has no API. */
export async function serveHealth(
  parts: Pick<ServiceParts<never>, 'store' | 'settings' | 'ownFaults'>,
): Promise<Service> {
  const {
    store,
    settings: { host, port },
    ownFaults,
  } = parts;
  const server = createServer((request, response) => {
    const route = healthRoutes[request.url?.split('?')[0] ?? ''];
    if (route) void route({ db: store.db, ownFaults }, response);
    else answer(response, 404, `This service answers only ${Object.keys(healthRoutes).join(', ')}.\n`);
  });
  const url = await listenOn(server, host, port);
  return { url, stop: () => new Promise((resolve) => server.close(() => resolve()).closeAllConnections()) };
}
