import { Fragment } from 'preact';
import type { Message } from '../../../../shared/contract/schemas/messages.js';
import type { Room } from '../../../../shared/contract/schemas/rooms.js';
import { dayName, sameDay } from '../format.js';
import { MessageItem } from './MessageItem.js';
import { Quote } from './Quote.js';
import { useQuestions } from './use-questions.js';

interface Props {
  room: Room;
  messages: Message[];
  onReply?: (message: Message) => void;
}

export function MessageList({ room, messages, onReply }: Props) {
  const questions = useQuestions(room.id, messages);
  const byId = new Map(messages.map((message) => [message.messageId, message]));
  return (
    <>
      {messages.map((message, index) => {
        const { messageId, replyTo, createdAt } = message;
        const previous = messages[index - 1];
        const followsOn = replyTo === previous?.messageId || replyTo === previous?.replyTo;
        return (
          <Fragment key={messageId}>
            {!(previous && sameDay(previous.createdAt, createdAt)) && <p class="day">{dayName(createdAt)}</p>}
            <MessageItem room={room} message={message} question={questions?.get(messageId)} onReply={onReply}>
              {replyTo && !followsOn && (
                <Quote room={room.id} messageId={replyTo} atHand={byId.get(replyTo)} />
              )}
            </MessageItem>
          </Fragment>
        );
      })}
    </>
  );
}
