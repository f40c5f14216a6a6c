import { useRef, useState } from 'preact/hooks';
import type { Message } from '../../../../shared/contract/schemas/messages.js';
import type { Room } from '../../../../shared/contract/schemas/rooms.js';
import { useAction } from '../data/use-action.js';
import { useViewer } from '../data/viewer.js';
import { Action } from '../parts/Action.js';
import { Avatar } from '../parts/Avatar.js';
import { DetailHeader } from '../parts/DetailHeader.js';
import { Fault } from '../parts/Fault.js';
import { Composer } from './Composer.js';
import { MessageList } from './MessageList.js';
import { faceOf, isUnread } from './rooms.js';
import { useMessages } from './use-messages.js';

export function Conversation({ room }: { room: Room }) {
  const viewer = useViewer();
  const { name, kind, about } = faceOf(room, viewer.me);
  const { messages, error, loadOlder } = useMessages(room.id);
  const older = useAction();
  const [replyTo, setReplyTo] = useState<Message>();
  const scroller = useRef<HTMLDivElement>(null);
  const lastUnread = messages?.findLast((message) => isUnread(message, room, viewer.me));
  const writable = viewer.may('messages.send');

  function onSent(): void {
    setReplyTo(undefined);
    // It scrolls from the bottom, so this is its end.
    scroller.current?.scrollTo({ top: 0 });
  }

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
      </DetailHeader>
      <div class="messages" role="log" aria-label="Messages" tabIndex={0} ref={scroller}>
        <div>
          {loadOlder && (
            <button class="button" aria-busy={older.busy} onClick={() => older.run(loadOlder)}>
              Show older messages
            </button>
          )}
          <Fault error={error ?? older.error} />
          {messages?.length === 0 && <p class="hint">No messages yet. Ask the first question.</p>}
          {messages && (
            <MessageList room={room} messages={messages} onReply={writable ? setReplyTo : undefined} />
          )}
        </div>
      </div>
      {writable ? (
        <Composer room={room} replyTo={replyTo} onSent={onSent} onDropReply={() => setReplyTo(undefined)} />
      ) : (
        <p class="read-only hint">This sign-in can read, but not write.</p>
      )}
    </>
  );
}
