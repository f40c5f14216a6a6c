import type { Request, RequestHandler, Response } from 'express';
import type { Logger } from '../../../shared/platform/log.js';

/** Gives each request an id: the proxy's, if it sent a plain one. */
export function identifyRequests(log: Logger): RequestHandler {
  const logsAll = log.isLevelEnabled('debug');
  return (request, response, next) => {
    const given = request.get('x-request-id') ?? '';
    response.setHeader('x-request-id', /^[\w.:-]{1,100}$/.test(given) ? given : crypto.randomUUID());
    if (logsAll) {
      const since = performance.now();
      response.on('finish', () => {
        const ms = Math.round(performance.now() - since);
        logOf(log, request, response).debug({ status: response.statusCode, ms }, 'a request was answered');
      });
    }
    next();
  };
}

/** It names the route's pattern, since a path can hold what users wrote. */
export function logOf(log: Logger, request: Request, response: Response): Logger {
  const route = (request.route as { path: string } | undefined)?.path;
  return log.child({ requestId: response.getHeader('x-request-id'), method: request.method, route });
}
