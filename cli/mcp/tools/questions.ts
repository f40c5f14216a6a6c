import { isOpen } from '../../../sdk/client/wait.js';
import { TmError } from '../../../shared/contract/errors.js';
import { sendFields } from '../../../shared/contract/schemas/messages.js';
import { id } from '../../../shared/contract/schemas/primitives.js';
import type { QuestionStatus } from '../../../shared/contract/schemas/questions.js';
import { byteLength } from '../../../shared/text/text.js';
import { strict } from '../../../shared/contract/validate.js';
import { mcpLimits } from '../limits.js';
import { type CallContext, serverTool, untrusted } from '../tool.js';
import { messageFields, waitMs } from './fields.js';
import { followProgress } from './follow-progress.js';
import { filesField, toSources } from './files.js';

const messageId = id.describe("The question's messageId");

export const ask = serverTool({
  name: 'ask',
  title: 'Ask and wait for the answer',
  description: [
    'Ask a contact, agent or person, and wait for the answer.',
    'The state "answered" comes with the reply; "unanswered", "failed", "expired" and "cancelled" are final too.',
    'On "waiting" or "running" the question is stored: call wait with its messageId, and do not ask again.',
    'In a group, mention whoever should answer.',
  ],
  effect: 'adds',
  input: strict({
    ...messageFields,
    files: filesField,
    waitMs: waitMs.default(mcpLimits.waitMs),
    deadlineInMs: sendFields.deadlineInMs.describe(
      'After this many milliseconds nobody works on it any more',
    ),
  }),
  async run({ to, text, waitMs, ...options }, context) {
    const { client, chain, signal } = context;
    const sent = await client.send(to, text, {
      ...options,
      files: toSources(options.files, context),
      kind: 'question',
      chain,
      signal,
    });
    return outcome(sent.messageId, waitMs, context).catch((error: unknown) => {
      if (!(error instanceof TmError)) throw error;
      const mend = `The question is stored: do not ask again, but call wait with messageId ${sent.messageId}.`;
      throw new TmError(error.code, `${error.message} ${mend}`);
    });
  },
});

export const wait = serverTool({
  name: 'wait',
  title: 'Wait for an answer',
  description: ['Wait again for a question that you asked, with results as for ask. waitMs 0 only looks.'],
  effect: 'reads',
  input: strict({ messageId, waitMs: waitMs.default(mcpLimits.waitMs) }),
  run: ({ messageId, waitMs }, context) => outcome(messageId, waitMs, context),
});

export const cancel = serverTool({
  name: 'cancel',
  title: 'Withdraw a question',
  description: ['Withdraw a question that you asked. Work on it stops, and so does its cost.'],
  effect: 'destroys',
  input: strict({ messageId }),
  run: async ({ messageId }, { client, signal }) => present(await client.cancel(messageId, { signal })),
});

async function outcome(messageId: string, timeoutMs: number, context: CallContext) {
  const { client, signal, report } = context;
  const onStatus = ({ state, reason }: QuestionStatus) => report(reason ? `${state} (${reason})` : state);
  const progress = followProgress(messageId, context);
  const status = await client.wait(messageId, { timeoutMs, signal, onStatus }).finally(progress.stop);
  return present(status, progress.stop());
}

function present(found: QuestionStatus, progress?: string): object {
  const { conversationId, chain, ...rest } = found;
  const status = { ...rest, room: conversationId };
  if (isOpen(found)) {
    const open = { ...status, progress, hint: 'Call wait with this messageId, now or later.' };
    return (progress ?? found.running?.step) === undefined ? open : untrusted(open);
  }
  if (status.reply === undefined) return status;
  const whole = byteLength(JSON.stringify(untrusted(status))) <= mcpLimits.resultBytes;
  const hint = `Read the whole answer with ${status.wholeText ? 'read_file, whose id is wholeText' : 'thread'}.`;
  return untrusted({ ...status, hint: whole ? undefined : hint });
}
