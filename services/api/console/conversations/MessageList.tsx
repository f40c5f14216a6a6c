import { useMemo } from 'preact/hooks';
import type { Message } from '../../../../shared/contract/schemas/messages.js';
import type { Room } from '../../../../shared/contract/schemas/rooms.js';
import { useViewer } from '../data/viewer.js';
import { dayName, sameDay } from '../format.js';
import { LiveWork } from './LiveWork.js';
import { MessageItem } from './MessageItem.js';
import { Quote } from './Quote.js';
import { findWorkedOn, joinParts } from './sequence.js';
import { useOwnAgents } from './use-own-agents.js';
import { isOpen, useQuestions } from './use-questions.js';

interface Props {
  room: Room;
  messages: Message[];
  reachesEnd: boolean;
  linkedSeq?: string;
  onReply?: (message: Message) => void;
}

export function MessageList({ room, messages, reachesEnd, linkedSeq, onReply }: Props) {
  const { me } = useViewer();
  const questions = useQuestions(room.id, messages);
  const ownAgents = useOwnAgents();
  const shown = useMemo(() => joinParts(messages), [messages]);
  const byId = new Map(messages.map((message) => [message.messageId, message]));
  const linked = linkedSeq && shown.findLast(({ seq }) => BigInt(seq) <= BigInt(linkedSeq));

  // Work goes on at the room's end, or else above the request for which it has stopped.
  const working = reachesEnd ? findWorkedOn(room, messages, questions) : [];
  const stopOf = ({ messageId }: Message) =>
    shown.find((one) => {
      const state = questions?.get(one.messageId);
      return one.payload.request?.about === messageId && (!state || isOpen(state));
    });
  const workBefore = (next?: Message) =>
    working
      .filter((message) => stopOf(message) === next)
      .map((message) => (
        <LiveWork
          key={`work ${message.messageId}`}
          room={room}
          message={message}
          messages={messages}
          ownAgents={ownAgents}
        />
      ));

  const items = shown.flatMap((message, index) => {
    const { messageId, replyTo, createdAt, sender } = message;
    const previous = shown[index - 1];
    const followsOn = replyTo === previous?.messageId || replyTo === previous?.replyTo;
    const isNewDay = !(previous && sameDay(previous.createdAt, createdAt));
    return [
      ...workBefore(message),
      ...(isNewDay
        ? [
            <p key={`day ${messageId}`} class="day">
              {dayName(createdAt)}
            </p>,
          ]
        : []),
      <MessageItem
        key={messageId}
        room={room}
        message={message}
        question={questions?.get(messageId)}
        isOwn={sender.id === me.id || ownAgents.has(sender.id)}
        isLinked={message === linked}
        onReply={onReply}
      >
        {replyTo && !followsOn && <Quote room={room} messageId={replyTo} atHand={byId.get(replyTo)} />}
      </MessageItem>,
    ];
  });
  return <>{[...items, ...workBefore(undefined)]}</>;
}
