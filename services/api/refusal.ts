import { TmError } from '../../shared/contract/errors.js';
import { limits } from '../../shared/contract/limits.js';
import { isNestedWithin } from '../../shared/contract/validate.js';
import type { Logger } from '../../shared/platform/log.js';
import { metrics } from '../../shared/service/metrics.js';

/** What the client is told of an error. The log gets only its code, since its message may quote the request. */
export function toRefusal(error: unknown, log: Logger): TmError {
  const refusal = error instanceof TmError ? error : unmeant(error, log);
  const { code, cause } = refusal;
  metrics.requestRefusals.inc({ reason: code });
  if (code === 'unavailable' && cause) log.warn({ code, err: refusal }, 'a request found no database');
  else if (code !== 'internal')
    log[code === 'rate_limited' ? 'debug' : 'info']({ code }, 'a request was refused');
  return refusal;
}

export function refuseDeepJson(value: unknown): void {
  if (!isNestedWithin(value, limits.jsonDepth))
    throw new TmError(
      'json_too_deep',
      `The JSON is nested deeper than the limit of ${limits.jsonDepth} levels.`,
    );
}

function unmeant(error: unknown, log: Logger): TmError {
  log.error({ err: error }, 'a request failed');
  return new TmError(
    'internal',
    "The server met a fault of its own. Its operator can find the cause in the server's log.",
  );
}

export function stopping(): TmError {
  return new TmError('unavailable', 'The server is stopping. Try again soon.');
}
