import { useState } from 'preact/hooks';
import { faceOf } from '../conversations/rooms.js';
import { useLive } from '../data/use-live.js';
import { useViewer } from '../data/viewer.js';
import { Fault } from '../parts/Fault.js';
import { Panel } from '../parts/Panel.js';
import { RoomNotes } from './RoomNotes.js';

/** What the runtime remembers, which it keeps for each room apart. */
export function Notes({ runtimeId, agentId }: { runtimeId: string; agentId: string }) {
  const viewer = useViewer();
  const { value: all = [], error } = useLive(() => viewer.all('rooms.list'), []);
  const rooms = all.filter(({ members }) => members.some(({ id }) => id === agentId));
  const [roomId, setRoomId] = useState('');
  const picker = (
    <select aria-label="Room" value={roomId} onChange={(event) => setRoomId(event.currentTarget.value)}>
      <option value="">Choose a room</option>
      {rooms.map((room) => (
        <option key={room.id} value={room.id}>
          {faceOf(room, viewer.me).name}
        </option>
      ))}
    </select>
  );
  return (
    <Panel title="Notes" aside={picker}>
      <Fault error={error} />
      {roomId ? (
        <RoomNotes key={roomId} runtime={runtimeId} room={roomId} />
      ) : (
        <p class="card blank">Choose a room to read what its handler has noted there.</p>
      )}
    </Panel>
  );
}
