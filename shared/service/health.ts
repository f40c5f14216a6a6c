import { type ServerResponse, createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Queryable } from '../db/database.js';
import type { Store } from './store.js';
import { type Service, listenOn } from '../platform/http-server.js';
import { metricsContentType, renderMetrics } from './metrics.js';
import type { Settings } from '../platform/settings.js';

const readyWithinMs = 3000;

function answer(response: ServerResponse, status: number, text: string, type = 'text/plain'): void {
  response.writeHead(status, { 'content-type': type, 'cache-control': 'no-store' }).end(text);
}

/** What every service answers, by path. */
export const healthRoutes: Record<string, (db: Queryable, response: ServerResponse) => void | Promise<void>> =
  {
    '/healthz': (_, response) => answer(response, 200, 'alive\n'),
    async '/readyz'(db, response) {
      const reached = db.query('SELECT').then(Boolean, () => false);
      if (await Promise.race([reached, sleep(readyWithinMs, false, { ref: false })]))
        answer(response, 200, 'ready\n');
      else answer(response, 503, 'the database is not available\n');
    },
    '/metrics': async (db, response) => answer(response, 200, await renderMetrics(db), metricsContentType),
  };

/** The only listener of a service that has no API. */
export async function serveHealth({ db }: Store, { host, port }: Settings): Promise<Service> {
  const server = createServer((request, response) => {
    const route = healthRoutes[request.url?.split('?')[0] ?? ''];
    if (route) void route(db, response);
    else answer(response, 404, `This service answers only ${Object.keys(healthRoutes).join(', ')}.\n`);
  });
  const url = await listenOn(server, host, port);
  return { url, stop: () => new Promise((resolve) => server.close(() => resolve()).closeAllConnections()) };
}
