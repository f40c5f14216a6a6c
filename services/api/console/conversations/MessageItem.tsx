import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import type { Message } from '../../../../shared/contract/schemas/messages.js';
import type { QuestionProgress } from '../../../../shared/contract/schemas/questions.js';
import type { Room } from '../../../../shared/contract/schemas/rooms.js';
import { useViewer } from '../data/viewer.js';
import { capitalized, clockTime, spaced } from '../format.js';
import { Icon } from '../parts/Icon.js';
import { AnswerWork } from './AnswerWork.js';
import { MessageActions } from './MessageActions.js';
import { MessageContent } from './MessageContent.js';
import { QuestionState } from './QuestionState.js';
import { RequestInPlace } from './RequestInPlace.js';
import { addresseesOf, isMine } from './rooms.js';

interface Props {
  room: Room;
  message: Message;
  question?: QuestionProgress;
  /** Whether it is the viewer's, or that of an agent of theirs. */
  isOwn: boolean;
  isLinked: boolean;
  onReply?: (message: Message) => void;
  /** What it replies to. */
  children: ComponentChildren;
}

export function MessageItem({ room, message, question, isOwn, isLinked, onReply, children }: Props) {
  const { me } = useViewer();
  const [hasActions, setActions] = useState(false);
  const { messageId, seq, sender, payload, attention, replyTo, createdAt } = message;
  const mine = isMine(message, me);
  const author = payload.hook ? `Webhook ${payload.hook.name}` : mine ? 'You' : sender.name;
  const aside = message.type === 'event' || attention?.kind === 'information' || payload.erased;
  const mentioned = room.members.filter(({ id }) => attention?.mentions?.includes(id));
  const asksMe = payload.request && addresseesOf(message, room).some(({ id }) => id === me.id);
  const isFromAgent = room.members.some(({ id, kind }) => id === sender.id && kind === 'agent');

  const plain = (
    <>
      <div class="bubble">
        {children}
        <MessageContent message={message} isWhole={isLinked} />
      </div>
      {attention?.kind === 'question' && <QuestionState room={room} message={message} question={question} />}
    </>
  );
  return (
    <article
      class={`message ${mine ? 'mine' : ''} ${aside ? 'aside' : ''} ${isLinked ? 'linked' : ''}`}
      data-seq={seq}
      tabIndex={-1}
    >
      <div class="byline">
        <bdi class="clipped">{payload.kind ? capitalized(payload.kind) : author}</bdi>
        {/* Names are not unique, and a group's members did not choose each other. */}
        {room.kind === 'group' && !mine && <span class="number">{spaced(sender.number)}</span>}
        {mentioned.length > 0 && (
          <span class="clipped">to {mentioned.map(({ name }) => name).join(', ')}</span>
        )}
        {attention?.kind === 'information' && <span>Information</span>}
        <time dateTime={createdAt}>{clockTime(createdAt)}</time>
        {!payload.erased && (
          <span class="tools">
            {onReply && !asksMe && (
              <button class="button quiet" aria-label="Reply" title="Reply" onClick={() => onReply(message)}>
                <Icon name="reply" />
              </button>
            )}
            <button
              class="button quiet"
              aria-label="More"
              title="More"
              aria-expanded={hasActions}
              onClick={() => setActions(!hasActions)}
            >
              <Icon name="more" />
            </button>
          </span>
        )}
      </div>
      {hasActions && !payload.erased && <MessageActions message={message} mayErase={isOwn} />}
      {asksMe ? (
        <RequestInPlace messageId={messageId} state={question?.state}>
          {plain}
        </RequestInPlace>
      ) : (
        plain
      )}
      {isFromAgent && replyTo && attention?.kind === 'response' && !payload.erased && (
        <AnswerWork key={room.erasures} messageId={replyTo} agentId={sender.id} isOwn={isOwn} />
      )}
    </article>
  );
}
