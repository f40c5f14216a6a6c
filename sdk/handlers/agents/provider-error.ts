// Some errors are the provider's and not the job's. They would fail every job in the queue in turn, so they
// stop the runtime and cost no attempt. The vendors' CLIs give most of them only as words.
import type { HandlerResult } from '../../../shared/contract/schemas/results.js';

const loginWords =
  /\/login\b|not logged in|(log|sign)(ging|ing)? ?in again|(invalid|incorrect) api key|authentication_(error|failed)|\b401 unauthorized|token (has expired|could not be refreshed)/i;
// Narrow, since a job's own fault (a context limit, a full disk) that matched would hold up the queue for good.
const quotaWords =
  /you.ve (hit|reached) your|out of (extra )?(usage|credits)|usage.(limit|credits|allocation)|seat type|(hour|weekly|session|spend) limit|rate.limit|(?<!disk )quota|credit balance|too many requests/i;

/** When the provider names no time. */
const defaultPauseMs = 15 * 60_000;
const unitMs: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };

export const loginExpired = { pause: "The program's login is missing or has expired; log in, then resume" };

export interface ProviderError {
  text: string;
  httpStatus?: number | null;
  /** Seconds since 1970. */
  resetsAt?: number;
}

export function resultOfProviderError(error: ProviderError, now = Date.now()): HandlerResult | undefined {
  if (error.httpStatus === 401 || loginWords.test(error.text)) return loginExpired;
  if (error.httpStatus !== 429 && !quotaWords.test(error.text)) return undefined;
  const resetsAt = error.resetsAt ?? Number(/\|(\d{10})\b/.exec(error.text)?.[1]);
  const waitMs = resetsAt * 1000 > now ? resetsAt * 1000 - now : statedWaitMs(error.text);
  return { retryAfterMs: waitMs > 0 ? Math.max(1000, Math.ceil(waitMs)) : defaultPauseMs };
}

/** Reads "try again in 2 hours 5 minutes" and "try again in 1m6.5s". */
function statedWaitMs(text: string): number {
  const phrase = /try again in ((?:[\d.]{1,12} ?[a-z]{1,7}[ ,]{0,2}){1,4})/i.exec(text)?.[1] ?? '';
  let total = 0;
  for (const [, amount, unit = ''] of phrase.matchAll(/([\d.]+) ?(ms|[smhd])/g)) {
    total += Number(amount) * (unitMs[unit] ?? 0);
  }
  return total;
}
