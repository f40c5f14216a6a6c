import { explainQuestion } from '../../shared/words/questions.js';
import type { QuestionStatus } from '../../shared/contract/schemas/questions.js';
import { counted, dollars, indented, lines } from './format.js';

export function describeState({ state, reason }: QuestionStatus): string {
  const why = explainQuestion({ state, reason });
  return `${state}${reason ? ` (${reason})` : ''}${why ? `: ${why}` : ''}`;
}

export function describeStatus(status: QuestionStatus): string {
  const { reply, chain } = status;
  const used = chain && chain.inputTokens + chain.outputTokens + chain.costUsd > 0;
  return lines(
    describeState(status),
    reply === undefined ? undefined : indented(reply),
    chain &&
      chain.calls > 0 &&
      `${counted(chain.calls, 'handler call')}${used ? `; reported: ${counted(chain.inputTokens + chain.outputTokens, 'token')}, ${dollars(chain.costUsd)}` : ''}`,
  );
}
