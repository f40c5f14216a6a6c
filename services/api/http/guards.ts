// The two doors that no token opens.
import { timingSafeEqual } from 'node:crypto';
import type { RequestHandler } from 'express';
import { TmError } from '../../../shared/contract/errors.js';
import type { Api } from '../call.js';
import { bearerIn, hashToken } from '../authenticate.js';
import { foreignSign } from './local.js';

/** The key itself comes in the body, and is the operation's to check. */
export function guardRegistration({ settings, rates }: Api): RequestHandler {
  return async (request, _response, next) => {
    const sign = settings.registrationKey ? undefined : foreignSign(request);
    if (sign) {
      throw new TmError(
        'registration_refused',
        `With no key, this server registers only local requests, and this one has ${sign}. Its operator must set TM_REGISTRATION_KEY.`,
      );
    }
    await rates.ofRegistration(request.ip);
    next();
  };
}

export function guardMetrics({ settings: { metricsKey, registrationKey } }: Api): RequestHandler {
  return (request, _response, next) => {
    // A registration key says that there may be a proxy, whose requests can look local.
    const allowed = metricsKey
      ? timingSafeEqual(hashToken(bearerIn(request.headers) ?? ''), hashToken(metricsKey))
      : !registrationKey && !foreignSign(request);
    if (!allowed)
      throw new TmError('forbidden', "Metrics need the server's TM_METRICS_KEY as a bearer token.");
    next();
  };
}
