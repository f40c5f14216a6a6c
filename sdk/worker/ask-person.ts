import { hasCode } from '../../shared/contract/errors.js';
import type { Lease } from '../../shared/contract/schemas/jobs.js';
import {
  type PersonAnswer,
  type PersonQuestion,
  personQuestion,
} from '../../shared/contract/schemas/requests.js';
import { validate } from '../../shared/contract/validate.js';
import type { Connection } from '../connection/connection.js';
import type { Job } from './handler.js';
import type { HandlerClock } from './handler-clock.js';

const longPollMs = 25_000;

/** The end of a question that no person has answered. */
export function noAnswer(
  { action }: PersonQuestion,
  state: PersonAnswer['state'],
  reason?: string,
): PersonAnswer {
  return { state, ...(action && { choice: 'deny' }), ...(reason && { reason }) };
}

/** One attempt's `askPerson`, and the function that ends what the handler has left waiting. */
export function createAskPerson(
  connection: Connection,
  leased: { runtimeId: string; lease: Lease },
  clock: HandlerClock,
  stopped: AbortSignal,
): { ask: Job['askPerson']; end: () => void } {
  let asked = 0;
  let over: AbortController | undefined;

  async function wait(question: PersonQuestion): Promise<PersonAnswer> {
    const input = { ...leased, number: ++asked, question, waitMs: longPollMs };
    const signal = AbortSignal.any([stopped, (over ??= new AbortController()).signal]);
    try {
      for (;;) {
        const { state, ...answer } = await connection.call('jobs.ask', input, { signal, retries: Infinity });
        if (state !== 'waiting') return { state, ...answer };
      }
    } catch (error) {
      if (signal.aborted || hasCode(error, 'lease_lost', 'room_not_found'))
        return noAnswer(question, 'cancelled');
      if (!hasCode(error, 'route_not_found')) throw error;
      return noAnswer(question, 'unanswered', 'The server is too old to ask a person. Upgrade it.');
    }
  }

  return {
    async ask(given) {
      const question = validate(personQuestion, given);
      return clock.stoppedFor(() => wait(question));
    },
    end: () => over?.abort(),
  };
}
