// One try at one notification.
import { TmError } from '../../../shared/contract/errors.js';
import type { Notification } from './notification.js';
import { postingFor } from './requests.js';
import type { Destination } from './settings.js';

const answerWithinMs = 15_000;
const longestWaitMs = 86_400_000;

/** It names the host and nothing else of the address, and repeats no word of the answer. */
export class NotDelivered extends TmError {
  constructor(
    message: string,
    /** The same try will fail again until a person has mended something. */
    readonly needsPerson = false,
    retryAfterMs?: number,
  ) {
    super('notification_failed', message, { retryAfterMs });
  }
}

export async function post(
  destination: Destination,
  notification: Notification,
  stop?: AbortSignal,
): Promise<void> {
  const { url, body, headers } = postingFor[destination.service](destination, notification);
  const { authorization } = destination;
  const late = AbortSignal.timeout(answerWithinMs);
  const response = await fetch(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...(authorization && { authorization }), ...headers },
    body,
    // It would carry the words to a host that nobody named.
    redirect: 'manual',
    signal: stop ? AbortSignal.any([stop, late]) : late,
  }).catch((error: Error & { cause?: { code?: string } }) => {
    stop?.throwIfAborted();
    const why = late.aborted
      ? `no answer in ${answerWithinMs / 1000} s`
      : (error.cause?.code ?? 'no connection');
    throw new NotDelivered(`${url.host} cannot be reached (${why}).`);
  });
  await response.body?.cancel().catch(() => undefined);
  if (response.ok) return;
  const { status } = response;
  const needsPerson = status < 500 && status !== 408 && status !== 429;
  const mend = needsPerson ? ' Check the URL, and the login or secret that goes with it.' : '';
  throw new NotDelivered(
    `${url.host} answered ${status}.${mend}`,
    needsPerson,
    retryAfterMs(response.headers.get('retry-after')),
  );
}

/** The header gives seconds, or a date. */
export function retryAfterMs(header: string | null, now = Date.now()): number | undefined {
  const ms = /^\d+$/.test(header ?? '') ? Number(header) * 1000 : Date.parse(header ?? '') - now;
  return ms > 0 ? Math.min(ms, longestWaitMs) : undefined;
}
