// What one caller may take of a replica, which counts it by itself and in memory.
import { RateLimiterMemory, type RateLimiterRes } from 'rate-limiter-flexible';
import { TmError } from '../../shared/contract/errors.js';
import { limits } from '../../shared/contract/limits.js';
import type { Settings } from '../../shared/platform/settings.js';
import { Gate } from './gate.js';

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

/** How many things of one kind each identity has open. */
function allowance(most: number, what: string) {
  const counts = new Map<string, number>();
  return {
    /** Returns the function that gives the place back, once; or nothing if there is no place. */
    take(identityId: string): (() => void) | undefined {
      const count = counts.get(identityId) ?? 0;
      if (count >= most) return undefined;
      counts.set(identityId, count + 1);
      return () => {
        const left = (counts.get(identityId) ?? 1) - 1;
        if (left > 0) counts.set(identityId, left);
        else counts.delete(identityId);
      };
    },
    refusal: () =>
      new TmError(
        'rate_limited',
        `The limit is ${most} ${what} for one identity (TM_WAITS_PER_IDENTITY). End some, or try again soon.`,
        { retryAfterMs: 2000 },
      ),
  };
}

export function createRates(settings: Settings) {
  const { requestsPerSecond, registrationsPerMinute, waitsPerIdentity, poolSize } = settings;
  const patienceMs = settings.databaseTimeoutSeconds * 1000;
  return {
    heldRequests: allowance(waitsPerIdentity, 'waiting requests'),
    sockets: allowance(waitsPerIdentity, 'sockets'),
    transfers: allowance(waitsPerIdentity, 'uploads and downloads'),
    /** By identity: the statements of its transfers. */
    chunks: new Gate(2, patienceMs),
    /** By identity. */
    searches: new Gate(2, patienceMs),
    /** By token. Every request begins here, so this paces the rest of its work too. */
    authentications: new Gate(Math.ceil(poolSize / 2), patienceMs),
    /** By identity: its held requests all wake at the same news. */
    looks: new Gate(2, patienceMs),
    /** By identity: the one look of a request that cannot be held. */
    lastLooks: new Gate(1, patienceMs),
    ofToken: limiter(requestsPerSecond, 1, 'requests a second for one token (TM_REQUESTS_PER_SECOND)'),
    /** Both by webhook. */
    deliveries: new Gate(1, patienceMs),
    hookQuestions: limiter(limits.hookQuestionsPerMinute, 60, 'questions a minute for one webhook'),
    /** By webhook and outcome: a flood of refusals must not become a flood of writes. */
    hookLogs: limiter(limits.hookLogItems, 60, 'entries a minute'),
    hookFloods: limiter(1, 60, 'entry a minute'),
    ofRegistration: limiter(
      registrationsPerMinute,
      60,
      'registrations a minute from one address (TM_REGISTRATIONS_PER_MINUTE)',
    ),
  };
}

export type Rates = ReturnType<typeof createRates>;
