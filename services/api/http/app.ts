import express, { type ErrorRequestHandler, type Express, type Request, type RequestHandler } from 'express';
import helmet from 'helmet';
import { TmError } from '../../../shared/contract/errors.js';
import { type EndpointName, type Route, routes } from '../../../shared/contract/routes.js';
import { healthRoutes } from '../../../shared/service/health.js';
import type { Api, Call } from '../call.js';
import { authenticate, bearerIn } from '../authenticate.js';
import { perform } from '../operations.js';
import { stopping, toRefusal } from '../refusal.js';
import { serveConsole } from './console.js';
import { guardMetrics, guardRegistration } from './guards.js';
import { readBody, readInput, refuseDeclaredSize } from './input.js';
import { openApiDocument } from './openapi.js';
import { identifyRequests, logOf } from './request-log.js';
import { stopHearing, transfer } from './transfers.js';

export function createApp(api: Api): Express {
  const app = express().set('etag', false).set('trust proxy', api.settings.trustedProxies);
  app.use(identifyRequests(api.log), helmet(), (request, response, next) => {
    if (!checksItsOwnSize(request)) refuseDeclaredSize(request);
    if (!api.hub.closed.aborted) return next();
    response.set('connection', 'close');
    next(stopping());
  });

  app.get('/metrics', guardMetrics(api));
  app.post(routes['identities.register'].path, guardRegistration(api));
  for (const [path, answer] of Object.entries(healthRoutes))
    app.get(path, (_request, response) => answer(api, response));
  app.get('/openapi.json', (_request, response) => void response.json(openApiDocument()));
  for (const name of Object.keys(routes) as EndpointName[]) {
    const { method, path } = routes[name];
    app[method.toLowerCase() as Lowercase<typeof method>](path, serve(name, api));
  }
  app.use(serveConsole());

  app.use((request) => {
    throw new TmError(
      'route_not_found',
      `The API has no such ${request.method} route. GET /openapi.json lists them all.`,
    );
  });
  return app.use(refuse(api));
}

/** A file may be larger, and a webhook logs its refusals. */
function checksItsOwnSize({ method, path }: Request): boolean {
  const deliveries = routes['hooks.deliver'].path.replace(':hookId', '');
  return path === routes['files.upload'].path || (method === 'POST' && path.startsWith(deliveries));
}

function serve(name: EndpointName, api: Api): RequestHandler {
  return async (request, response) => {
    const { headers } = request;
    const gone = new AbortController();
    response.on('close', () => response.writableEnded || gone.abort());
    const { needs, raw, status = 200 }: Route = routes[name];
    const body = raw && {
      requireDeclaredToFit: () => refuseDeclaredSize(request),
      read: () => readBody(request),
    };
    const call =
      needs === 'public'
        ? { ...api, headers, body }
        : {
            ...api,
            caller: await authenticate(api, bearerIn(headers)),
            signal: gone.signal,
          };
    if (raw && needs !== 'public') return transfer(name, request, response, call as Call);
    const output = await perform(name, await readInput(name, request), call);
    if (api.hub.closed.aborted) response.set('connection', 'close');
    response.status(status).set('cache-control', 'no-store').json(output);
  };
}

function refuse({ log }: Api): ErrorRequestHandler {
  return (error, request, response, next) => {
    if (response.headersSent) return next(error);
    const refusal = toRefusal(
      error instanceof URIError
        ? new TmError('invalid_request', 'The path is not percent-encoded UTF-8.')
        : error,
      logOf(log, request, response),
    );
    stopHearing(request);
    const retryAfterMs = refusal.retryAfterMs ?? (refusal.code === 'unavailable' ? 1000 : 0);
    if (retryAfterMs) response.set('retry-after', String(Math.ceil(retryAfterMs / 1000)));
    response.status(refusal.kind.status ?? 500).json(refusal);
  };
}
