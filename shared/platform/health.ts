import { createServer } from 'node:http';
import type { Store } from '../db/store.js';
import { type Service, listenOn } from './http-server.js';
import type { Settings } from './settings.js';

/** The only listener of a service that has no API. */
export async function serveHealth({ db }: Store, { host, port }: Settings): Promise<Service> {
  const server = createServer((request, response) => {
    const answer = (status: number) => response.writeHead(status).end();
    if (request.url === '/healthz') answer(200);
    else if (request.url === '/readyz')
      db.query('SELECT').then(
        () => answer(200),
        () => answer(503),
      );
    else answer(404);
  });
  const url = await listenOn(server, host, port);
  return { url, stop: () => new Promise((resolve) => server.close(() => resolve()).closeAllConnections()) };
}
