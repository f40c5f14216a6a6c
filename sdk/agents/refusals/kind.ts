// Some errors are the provider's and not the job's. They would fail every job in the queue in turn.
import type { ProviderError, RefusalKind } from '../stream/events.js';

// Narrow, since a job's own fault (a context limit, a full disk) that matched would hold up the queue for good.
const words: Record<RefusalKind, RegExp> = {
  account:
    /credit balance|insufficient.(quota|credits|balance)|quota exceeded\. check your plan|billing (to be enabled|is not (active|enabled))|billing_(disabled|error)|(account|organi[sz]ation) (is|has been) (on hold|disabled|deactivated|suspended)|seat type/i,
  login:
    /(^|\s)\/login(?![\w/]|\.\w)|not logged in|(log|sign)(ging|ing)? ?in again|(invalid|incorrect) (x-)?api.key|api.key (is )?(not valid|missing|expired)|missing environment variable|authentication_(error|failed)|\b401 unauthorized|(token|session|login) (has )?expired|could not be refreshed/i,
  quota:
    /you.ve (hit|reached) your|out of (extra )?(usage|credits)|usage.(limit|credits|allocation)|(hour|weekly|session|spend) limit|(?<![/\w-])rate[ _]limit|(?<!disk |[/-])quota(?!\.\w)|too many requests/i,
  overload: /overloaded|at capacity|high demand|(error|status):? 529\b|\b503 service unavailable/i,
};

/** What a job's own size can cause. */
export const tooLargeWords = /too long|too large|context (window|length|limit)/i;

const kindOfStatus: Record<number, RefusalKind> = {
  401: 'login',
  402: 'account',
  429: 'quota',
  503: 'overload',
  529: 'overload',
};

/** Undefined for an error that is, or may be, the job's own. */
export function kindOfRefusal({ kind, httpStatus, text }: ProviderError): RefusalKind | undefined {
  const signalled = kind ?? kindOfStatus[httpStatus ?? 0];
  // An empty account and a full hour share one status, and only the words tell them apart.
  if (signalled === 'quota' && words.account.test(text)) return 'account';
  if (signalled || tooLargeWords.test(text)) return signalled;
  return (Object.keys(words) as RefusalKind[]).find((name) => words[name].test(text));
}
