import { useState } from 'preact/hooks';
import type { Room } from '../../../../shared/contract/schemas/rooms.js';
import { RoomRow } from './RoomRow.js';

const pageRooms = 25;

export function RoomList({ rooms, openId }: { rooms: Room[]; openId?: string }) {
  const [shown, setShown] = useState(pageRooms);
  if (rooms.length === 0) return null;
  return (
    <>
      <h2>Conversations</h2>
      <ul aria-label="Conversations">
        {rooms.slice(0, shown).map((room) => (
          <RoomRow key={room.id} room={room} open={room.id === openId} />
        ))}
      </ul>
      {rooms.length > shown && (
        <button class="button quiet" onClick={() => setShown(shown + pageRooms)}>
          Show more
        </button>
      )}
    </>
  );
}
