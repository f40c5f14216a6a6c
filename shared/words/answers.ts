import { TmError } from '../contract/errors.js';
import type { PersonRequest } from '../contract/schemas/requests.js';

type Offer = Pick<PersonRequest, 'kind' | 'choices' | 'allowText'>;

/** What a person's words mean. Only a refusal may go on in words, so that "allow, but only…" allows nothing. */
export function readAnswer(
  { kind, choices, allowText }: Offer,
  said: string,
): { choice?: string; text?: string } {
  const words = said.trim();
  const named = (start: string) => choices.find((choice) => choice.toLowerCase() === start.toLowerCase());
  const whole = named(words) ?? named(words.replace(/[.!]$/, ''));
  if (whole !== undefined) return { choice: whole };

  const [, start = '', text = ''] =
    (kind === 'permission' ? /^(deny)[\s:,;.!]+(.*)$/is : /^(.+?): (.*)$/s).exec(words) ?? [];
  const choice = named(start);
  if (choice !== undefined) return text === '' ? { choice } : { choice, text };
  if (allowText && words !== '') return { text: said };
  const offered = choices.map((one) => JSON.stringify(one)).join(', ');
  const more = kind === 'permission' ? ' Only "deny" may be followed by a reason.' : '';
  throw new TmError(
    'invalid_answer',
    choices.length > 0 ? `That is none of the choices: ${offered}.${more}` : 'The answer is empty.',
  );
}
