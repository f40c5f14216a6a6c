import { useEffect, useState } from 'preact/hooks';
import type { Message } from '../../../../shared/contract/schemas/messages.js';
import type { Room } from '../../../../shared/contract/schemas/rooms.js';
import { useViewer } from '../data/viewer.js';
import { timeOrDay } from '../format.js';
import { Avatar } from '../parts/Avatar.js';
import { hrefOf } from '../route.js';
import { excerptOf, faceOf, isMine, isUnread } from './rooms.js';

export function RoomRow({ room, open }: { room: Room; open: boolean }) {
  const viewer = useViewer();
  const { me } = viewer;
  const { name, kind, about } = faceOf(room, me);
  const [last, setLast] = useState<Message>();

  useEffect(() => {
    if (room.lastSeq === '0') return;
    viewer.call('messages.history', { room: room.id, tail: true, limit: 1 }).then(
      ({ messages }) => setLast(messages[0]),
      // The row makes sense without its preview.
      () => undefined,
    );
  }, [room.id, room.lastSeq, room.erasures]);

  return (
    <li>
      <a class="row" href={hrefOf('conversations', room.id)} aria-current={open || undefined}>
        <Avatar name={name} kind={kind} />
        <span class="titles">
          <span class="line">
            <strong class="clipped">{name}</strong>
            <time class="hint" dateTime={room.lastAt}>
              {timeOrDay(room.lastAt)}
            </time>
          </span>
          <span class="line">
            <span class="clipped hint">
              {last ? `${isMine(last, me) ? 'You: ' : ''}${excerptOf(last)}` : about}
            </span>
            {last && isUnread(last, room, me) && <span class="unread" role="img" aria-label="Unread" />}
          </span>
        </span>
      </a>
    </li>
  );
}
