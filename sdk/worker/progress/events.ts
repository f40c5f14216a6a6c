// From whatever a handler has given to events that the server takes.
import { messageOf } from '../../../shared/contract/errors.js';
import { limits } from '../../../shared/contract/limits.js';
import { type ProgressEvent, progressEvent } from '../../../shared/contract/schemas/progress.js';
import { validate } from '../../../shared/contract/validate.js';
import { splitByBytes } from '../../../shared/text/text.js';

/** From a thread or a pipe, which has left some of a flood unread. */
export interface Dropped {
  type: 'dropped';
  count: number;
}

export function isDropped(given: unknown): given is Dropped {
  const { type, count = 0 } = (given ?? {}) as Partial<Dropped>;
  return type === 'dropped' && Number.isInteger(count) && count > 0 && count < 1e9;
}

/** A long piece of the answer becomes several. What is no event gives its fault. */
export function toEvents(given: unknown): ProgressEvent[] | { fault: string } {
  try {
    const event = validate(progressEvent, typeof given === 'string' ? { type: 'note', text: given } : given);
    if (event.type !== 'text') return [event];
    const whole = (given as typeof event).text.slice(0, limits.progressBytes);
    return whole === event.text
      ? [event]
      : splitByBytes(whole, limits.textBytes).map((text) => ({ type: 'text', text }));
  } catch (error) {
    return { fault: messageOf(error) };
  }
}
