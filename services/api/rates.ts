// Rate limits, which each replica counts by itself. They are checked before the database is asked anything.
import { RateLimiterMemory, type RateLimiterRes } from 'rate-limiter-flexible';
import { TmError } from '../../shared/contract/errors.js';
import type { Settings } from '../../shared/platform/settings.js';

/** Longer than any token or address. */
const keyChars = 100;

function limiter(points: number, seconds: number, what: string) {
  const counts = new RateLimiterMemory({ points, duration: seconds });
  return (key: unknown) =>
    counts
      .consume(typeof key === 'string' ? key.slice(0, keyChars) : '')
      .catch(({ msBeforeNext }: RateLimiterRes) => {
        throw new TmError('rate_limited', `The limit is ${points} ${what}. Try again soon.`, {
          retryAfterMs: Math.max(1, msBeforeNext),
        });
      });
}

export function createRates({ requestsPerSecond, registrationsPerMinute }: Settings) {
  return {
    ofToken: limiter(requestsPerSecond, 1, 'requests a second for one token (TM_REQUESTS_PER_SECOND)'),
    ofRegistration: limiter(
      registrationsPerMinute,
      60,
      'registrations a minute from one address (TM_REGISTRATIONS_PER_MINUTE)',
    ),
  };
}

export type Rates = ReturnType<typeof createRates>;
