import type { AttemptOutcome } from '../contract/schemas/jobs.js';
import type { Usage } from '../contract/schemas/results.js';

const nothing: Usage = { modelCalls: 0, inputTokens: 0, outputTokens: 0, costUsd: 0 };

/** What an attempt spent, if anything is known of it. One that was turned away and reports nothing spent nothing. */
export function usageOf(outcome: AttemptOutcome): Usage | undefined {
  const usage = outcome.type === 'result' ? outcome.result.usage : outcome.usage;
  if (!usage) return wasTurnedAway(outcome) ? nothing : undefined;
  if (!Object.values(usage).some((value) => typeof value === 'number')) return undefined;
  const usedNoTokens = usage.inputTokens === 0 && usage.outputTokens === 0;
  return usedNoTokens && wasTurnedAway(outcome) ? { ...usage, costUsd: usage.costUsd ?? 0 } : usage;
}

function wasTurnedAway(outcome: AttemptOutcome): boolean {
  if (outcome.type === 'result') return (outcome.result.pause ?? outcome.result.retryAfterMs) !== undefined;
  return outcome.type === 'error' && outcome.startFault !== undefined;
}
