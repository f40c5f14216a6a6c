import type { Input } from '../../shared/contract/endpoints.js';
import type { CallOptions, Connection } from '../connection/connection.js';

type Answer = Omit<Input<'requests.answer'>, 'messageId'>;

/** What running agents ask of this person: permission, or an answer. */
export function requestsOf(connection: Connection) {
  return {
    /** Those that wait, oldest first. */
    list: ({ signal, ...input }: Input<'requests.list'> & CallOptions = {}) =>
      connection.call('requests.list', input, { signal }),
    get: (messageId: string, options?: CallOptions) =>
      connection.call('requests.get', { messageId }, options),
    /** A string is read as a person would type it: `allow`, or `deny use pnpm`. */
    answer: (messageId: string, answer: string | Answer, options?: CallOptions) =>
      connection.call(
        'requests.answer',
        { messageId, ...(typeof answer === 'string' ? { text: answer } : answer) },
        options,
      ),
  };
}
