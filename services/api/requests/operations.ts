import type { Operations } from '../call.js';
import { requireAgent } from '../runtimes/find.js';
import { holdUntil } from '../signals/hold.js';
import { answerRequest } from './answer.js';
import { askPerson } from './ask.js';
import { findRequest, toRequestView, waitingFor } from './view.js';

export const requestOperations = {
  'jobs.ask'(input, call) {
    requireAgent(call.caller);
    return askPerson(input, call);
  },

  'requests.list': ({ waitMs, first, ...paging }, call) =>
    holdUntil(call, {
      topics: [`identity:${call.caller.id}`],
      waitMs,
      look: async () => (await waitingFor(call.db, call.caller.id, paging)).map(toRequestView),
      isNews: ([request]) => request?.messageId !== first,
    }),

  'requests.get': async ({ messageId }, { db, caller }) =>
    toRequestView(await findRequest(db, caller.id, messageId)),

  async 'requests.answer'({ messageId, choice, text, chain }, call) {
    const said = [choice, text].filter((part) => part !== undefined).join(': ');
    await answerRequest(call, { messageId, reply: { text: said }, fromJob: chain !== undefined });
    return toRequestView(await findRequest(call.db, call.caller.id, messageId));
  },
} satisfies Partial<Operations>;
