import type { ComponentChildren } from 'preact';
import type { Message } from '../../../../shared/contract/schemas/messages.js';
import type { QuestionProgress } from '../../../../shared/contract/schemas/questions.js';
import type { Room } from '../../../../shared/contract/schemas/rooms.js';
import { useViewer } from '../data/viewer.js';
import { capitalized, clockTime, spaced } from '../format.js';
import { Icon } from '../parts/Icon.js';
import { QuestionState } from './QuestionState.js';
import { isMine } from './rooms.js';

interface Props {
  room: Room;
  message: Message;
  question?: QuestionProgress;
  onReply?: (message: Message) => void;
  /** What it replies to. */
  children: ComponentChildren;
}

export function MessageItem({ room, message, question, onReply, children }: Props) {
  const { me } = useViewer();
  const { sender, payload, attention, createdAt } = message;
  const mine = isMine(message, me);
  const aside = message.type === 'event' || attention?.kind === 'information';
  const mentioned = room.members.filter(({ id }) => attention?.mentions?.includes(id));
  return (
    <article class={`message ${mine ? 'mine' : ''} ${aside ? 'aside' : ''}`}>
      <p class="byline">
        <bdi class="clipped">{payload.kind ? capitalized(payload.kind) : mine ? 'You' : sender.name}</bdi>
        {/* Names are not unique, and a group's members did not choose each other. */}
        {room.kind === 'group' && !mine && <span class="number">{spaced(sender.number)}</span>}
        {mentioned.length > 0 && (
          <span class="clipped">to {mentioned.map(({ name }) => name).join(', ')}</span>
        )}
        {attention?.kind === 'information' && <span>Information</span>}
        <time dateTime={createdAt}>{clockTime(createdAt)}</time>
      </p>
      <div class="body">
        <div class="bubble">
          {children}
          <p class="text" dir="auto">
            {payload.text}
          </p>
        </div>
        {onReply && (
          <button
            class="button quiet square"
            aria-label="Reply"
            title="Reply"
            onClick={() => onReply(message)}
          >
            <Icon name="reply" />
          </button>
        )}
      </div>
      {attention?.kind === 'question' && <QuestionState room={room} message={message} question={question} />}
    </article>
  );
}
