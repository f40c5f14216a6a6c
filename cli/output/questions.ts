import { explainQuestion } from '../../shared/words/questions.js';
import type { QuestionStatus } from '../../shared/contract/schemas/questions.js';
import { filesBesideChanges } from '../../shared/contract/change-files.js';
import { describeCommitted } from '../../shared/words/changes.js';
import { describeCost } from '../../shared/words/cost.js';
import { describeFiles } from './files.js';
import { describeWait } from '../../shared/words/waits.js';
import { counted, describeSpan, indented, lines, localTime, oneLine } from './format.js';

export function describeState({ state, reason, waits, lastError }: QuestionStatus): string {
  const why =
    waits?.map((wait) => describeWait(wait, localTime)).join('; ') ?? explainQuestion({ state, reason });
  const error = lastError ? ` (${oneLine(lastError)})` : '';
  return `${state}${reason ? ` (${reason})` : ''}${why ? `: ${why}` : ''}${error}`;
}

export function describeStatus(status: QuestionStatus): string {
  const { reply, chain, running } = status;
  return lines(
    describeState(status),
    running &&
      `At work for ${describeSpan(running.forMs)}${running.step ? `; latest step: ${oneLine(running.step)}` : ''}`,
    reply === undefined ? undefined : indented(reply),
    describeFiles(filesBesideChanges(status)),
    describeCommitted(status, status.messageId),
    describeAddressees(status),
    chain && chain.calls > 0 && describeChain(chain),
  );
}

export function describeAddressees({ addressees }: QuestionStatus): string | undefined {
  if (!addressees) return undefined;
  const { total, answered, pending, failed } = addressees;
  const others = {
    'still to answer': pending,
    failed,
    'gave no answer': total - answered - pending - failed,
  };
  const rest = Object.entries(others).flatMap(([what, count]) => (count > 0 ? `; ${count} ${what}` : []));
  return `${answered} of the ${total} mentioned answered${rest.join('')}`;
}

function describeChain(chain: NonNullable<QuestionStatus['chain']>): string {
  const calls = counted(chain.calls, 'handler call');
  const tokens = chain.inputTokens + chain.outputTokens;
  if (tokens + chain.costUsd === 0) return calls;
  const cost = `${chain.unpriced ? 'cost ' : ''}${describeCost(chain.costUsd, chain.unpriced)}`;
  return `${calls}; reported: ${tokens > 0 ? `${counted(tokens, 'token')}, ` : ''}${cost}`;
}
