import type { TerminalMessage } from '../../sdk/client/terminal-message.js';
import { limits } from '../../shared/contract/limits.js';
import type { Message } from '../../shared/contract/schemas/messages.js';
import type { Context } from '../framework/context.js';

const pagesSearched = 10;

/** My latest questions in a room, oldest first, but for those of my schedules and webhooks. Any machine will do. */
export async function myLatestQuestions(client: TerminalMessage, room: string): Promise<Message[]> {
  const [me, schedules] = await Promise.all([client.whoami(), client.schedules.list()]);
  const isMine = ({ sender, attention, payload, conversationId }: Message) =>
    sender.id === me.id &&
    attention?.kind === 'question' &&
    !payload.hook &&
    !schedules.some(
      (schedule) => schedule.conversationId === conversationId && schedule.text === payload.text,
    );
  let before: string | undefined;
  for (let page = 0; page < pagesSearched && before !== '1'; page++) {
    const { messages } = await client.getHistory(room, { tail: true, before, limit: limits.pageItems });
    if (messages.some(isMine)) return messages.filter(isMine);
    before = messages[0]?.seq ?? '1';
  }
  return [];
}

/** The thread's first message, so that a send which is repeated with its key is the same send. */
export async function lastThreadIn({ client, output }: Context, room: string): Promise<string | undefined> {
  const last = (await myLatestQuestions(client, room)).at(-1);
  if (!last) output.warn('You have asked nothing there lately, so this begins a new thread.');
  if (!last?.replyTo) return last?.messageId;
  const { messages } = await client.getThread(room, last.messageId, {
    limit: 1,
    maxBytes: limits.threadMaxBytes,
  });
  return messages[0]?.messageId;
}
