import { explainQuestion } from '../../shared/words/questions.js';
import type { QuestionStatus } from '../../shared/contract/schemas/questions.js';
import { describeCost } from '../../shared/words/cost.js';
import { counted, indented, lines } from './format.js';

export function describeState({ state, reason }: QuestionStatus): string {
  const why = explainQuestion({ state, reason });
  return `${state}${reason ? ` (${reason})` : ''}${why ? `: ${why}` : ''}`;
}

export function describeStatus(status: QuestionStatus): string {
  const { reply, chain } = status;
  return lines(
    describeState(status),
    reply === undefined ? undefined : indented(reply),
    chain && chain.calls > 0 && describeChain(chain),
  );
}

function describeChain(chain: NonNullable<QuestionStatus['chain']>): string {
  const calls = counted(chain.calls, 'handler call');
  const tokens = chain.inputTokens + chain.outputTokens;
  if (tokens + chain.costUsd === 0) return calls;
  const cost = `${chain.unpriced ? 'cost ' : ''}${describeCost(chain.costUsd, chain.unpriced)}`;
  return `${calls}; reported: ${tokens > 0 ? `${counted(tokens, 'token')}, ` : ''}${cost}`;
}
