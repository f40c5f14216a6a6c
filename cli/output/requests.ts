import type { PersonRequest } from '../../shared/contract/schemas/requests.js';
import { quote } from '../../shared/text/text.js';

export function describeRequestEnd({ state, answer, action }: PersonRequest): string {
  if (state === 'expired') return `Its time ran out${action ? ', so it was denied' : ''}.`;
  if (!answer) return 'The request was withdrawn.';
  const said = [answer.choice, answer.text].filter(Boolean).join(': ');
  return `${answer.by?.name} answered: ${quote(said, 400)}`;
}
