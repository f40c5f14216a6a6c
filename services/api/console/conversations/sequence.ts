// From a room's messages to what stands on the page.
import type { Message } from '../../../../shared/contract/schemas/messages.js';
import type { QuestionProgress } from '../../../../shared/contract/schemas/questions.js';
import type { Room } from '../../../../shared/contract/schemas/rooms.js';
import { addresseesOf } from './rooms.js';

/** Each costs a request at every change. */
const mostFollowed = 8;

/** A long answer is stored in parts, which are cut anywhere, also in the middle of its code. */
export function joinParts(messages: Message[]): Message[] {
  const joined: Message[] = [];
  for (const message of messages) {
    const start = joined.at(-1);
    if (!start || !isPartOf(start, message)) joined.push(message);
    else {
      const text = start.payload.text + message.payload.text;
      joined.splice(-1, 1, { ...start, payload: { ...start.payload, ...message.payload, text } });
    }
  }
  return joined;
}

function isPartOf(start: Message, message: Message): boolean {
  const mark = ({ sender, replyTo, createdAt, attention }: Message) =>
    [sender.id, replyTo, createdAt, attention?.kind].join();
  return message.attention?.kind === 'response' && mark(start) === mark(message);
}

/** The messages that an agent may be working on now. */
export function findWorkedOn(
  room: Room,
  messages: Message[],
  questions?: Map<string, QuestionProgress>,
): Message[] {
  const forAgents = messages.filter(
    (message) =>
      [undefined, 'question'].includes(message.attention?.kind) &&
      !message.payload.erased &&
      addresseesOf(message, room).some(({ kind }) => kind === 'agent'),
  );
  return forAgents
    .filter((message) => {
      const { messageId, attention } = message;
      const { state, reason = '' } = questions?.get(messageId) ?? {};
      if (state === 'running' || ['person', 'delegated', 'project', 'retrying'].includes(reason)) return true;
      // Plain text has no state, and a question to several has ended with its first answer.
      const unanswering = addresseesOf(message, room).filter(
        ({ id }) => !hasAnswered(id, messageId, messages),
      );
      return (
        message === forAgents.at(-1) && (!attention?.kind || state === 'answered') && unanswering.length > 0
      );
    })
    .slice(-mostFollowed);
}

export function hasAnswered(agentId: string, messageId: string, messages: Message[]): boolean {
  return messages.some(
    ({ sender, replyTo, attention }) =>
      sender.id === agentId && replyTo === messageId && attention?.kind === 'response',
  );
}
