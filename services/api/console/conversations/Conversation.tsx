import { useCallback, useLayoutEffect, useRef } from 'preact/hooks';
import type { Message } from '../../../../shared/contract/schemas/messages.js';
import type { Room } from '../../../../shared/contract/schemas/rooms.js';
import { useViewer } from '../data/viewer.js';
import { Action } from '../parts/Action.js';
import { Avatar } from '../parts/Avatar.js';
import { DetailHeader } from '../parts/DetailHeader.js';
import { Fault } from '../parts/Fault.js';
import { Icon } from '../parts/Icon.js';
import { places } from '../route.js';
import { Composer } from './Composer.js';
import { MessageList } from './MessageList.js';
import { MoreMessages } from './MoreMessages.js';
import { outboxOf } from './outbox.js';
import { faceOf, isMine, isUnread } from './rooms.js';
import { ToLatest } from './ToLatest.js';
import { Unsent } from './Unsent.js';
import { useReading } from './use-reading.js';

export function Conversation({ room, messageId }: { room: Room; messageId?: string }) {
  const viewer = useViewer();
  const { name, kind, about } = faceOf(room, viewer.me);
  const scroller = useRef<HTMLDivElement>(null);
  const field = useRef<HTMLTextAreaElement>(null);
  const { stretch, error, isAway, linkedSeq, toEnd } = useReading(room, messageId, scroller);
  const { messages, reachesEnd } = stretch;
  const outbox = outboxOf(viewer, room.id);
  const lastUnread = messages?.findLast((message) => isUnread(message, room, viewer.me));
  const writable = viewer.may('messages.send');
  useLayoutEffect(() => outbox.onChange((stored) => stored && stretch.add(stored)), [outbox, stretch]);

  const reply = useCallback(
    (message: Message) => {
      const isAnswer = message.attention?.kind === 'question' && !isMine(message, viewer.me);
      outbox.edit({ replyTo: { messageId: message.messageId, isAnswer }, kind: undefined });
      field.current?.focus();
    },
    [outbox],
  );

  return (
    <>
      <DetailHeader
        view="conversations"
        title={name}
        subtitle={about}
        avatar={<Avatar name={name} kind={kind} />}
      >
        {lastUnread && (
          <Action call="inbox.ack" input={{ room: room.id, seq: lastUnread.seq }} look="quiet">
            Mark as read
          </Action>
        )}
        <a
          class="button quiet square search-here"
          href={places.search('', room.id)}
          aria-label="Search this conversation"
          title="Search this conversation"
        >
          <Icon name="search" />
        </a>
      </DetailHeader>
      <div class="messages" role="log" aria-label="Messages" tabIndex={0} ref={scroller}>
        <div>
          {stretch.hasOlder && <MoreMessages which="older" load={() => stretch.showOlder()} />}
          <Fault error={error} />
          {messages?.length === 0 && <p class="hint">No messages yet. Ask the first question.</p>}
          {messages && (
            <MessageList
              room={room}
              messages={messages}
              reachesEnd={reachesEnd}
              linkedSeq={linkedSeq}
              onReply={writable ? reply : undefined}
            />
          )}
          {messages && !reachesEnd && <MoreMessages which="newer" load={() => stretch.showNewer()} />}
          <Unsent outbox={outbox} messages={messages ?? []} />
        </div>
      </div>
      {messages && (isAway || !reachesEnd) && (
        <ToLatest
          lastSeq={room.lastSeq}
          onPress={() => {
            toEnd();
            scroller.current?.focus();
          }}
        />
      )}
      {writable ? (
        <Composer room={room} outbox={outbox} field={field} onSent={toEnd} />
      ) : (
        <p class="read-only hint">This sign-in can read, but not write.</p>
      )}
    </>
  );
}
