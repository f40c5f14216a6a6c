import type { HandlerResult } from '../../../shared/contract/schemas/results.js';
import type { ProviderError, RefusalKind } from '../stream/events.js';

export interface ProviderRefusal extends ProviderError {
  kind: RefusalKind;
}

/** When the provider names no time. */
const quotaPauseMs = 15 * 60_000;
/** When the time that it names has just gone by. */
const overduePauseMs = 60_000;
const overloadPauseMs = { first: 15_000, longest: 10 * 60_000 };

/** Turns one handler's refusals into pauses of its runtime. `loginMend` says how its program logs in. */
export function createPauses(loginMend: string) {
  let overloads = 0;
  return {
    async resultOf({ kind, text, resetsAt }: ProviderRefusal): Promise<HandlerResult> {
      if (kind === 'login')
        return { pause: `The program's login or key is missing, wrong or expired. ${loginMend}` };
      if (kind === 'account')
        return {
          pause:
            "The provider refuses the program's account: it has no credit, or is on hold. See to its billing, then resume the runtime.",
        };
      if (kind === 'overload') {
        const retryAfterMs = Math.min(overloadPauseMs.first * 2 ** overloads++, overloadPauseMs.longest);
        return { retryAfterMs, retryReason: 'The provider is overloaded' };
      }
      const { statedResetTime } = await import('./reset-time.js');
      const now = Date.now();
      const waitMs = (resetsAt ?? statedResetTime(text, now) ?? now + quotaPauseMs) - now;
      return { retryAfterMs: waitMs > 0 ? Math.max(1000, Math.ceil(waitMs)) : overduePauseMs };
    },
    /** The provider has served a run to its end. */
    served(): void {
      overloads = 0;
    },
  };
}
