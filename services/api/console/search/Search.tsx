import { useEffect, useRef, useState } from 'preact/hooks';
import { faceOf } from '../conversations/rooms.js';
import { useLive } from '../data/use-live.js';
import { useViewer } from '../data/viewer.js';
import { Icon } from '../parts/Icon.js';
import { places } from '../route.js';
import { Hits } from './Hits.js';

const typingPauseMs = 300;

/** The words are in the address, so that Back from a hit comes to the same search. */
export function Search({ words = '', roomId }: { words?: string; roomId?: string }) {
  const viewer = useViewer();
  const { value: rooms = [] } = useLive(() => viewer.all('rooms.list'), []);
  const [typed, setTyped] = useState(words);
  const field = useRef<HTMLInputElement>(null);
  const asked = useRef(words);

  function search(room: string | undefined): void {
    asked.current = typed.toWellFormed();
    location.replace(places.search(asked.current, room));
  }

  useEffect(() => void (words === '' && field.current?.focus()), []);
  // An address from elsewhere fills the box. One that came from the box must not undo what was typed since.
  useEffect(() => void (words !== asked.current && setTyped((asked.current = words))), [words]);
  useEffect(() => {
    if (typed === asked.current) return;
    const timer = setTimeout(() => search(roomId), typingPauseMs);
    return () => clearTimeout(timer);
  }, [typed, roomId]);

  return (
    <div class="sheet search">
      <form
        role="search"
        onSubmit={(event) => {
          event.preventDefault();
          search(roomId);
        }}
      >
        <label>
          <Icon name="search" />
          <input
            type="search"
            aria-label="Words to find"
            placeholder="Search messages and file names"
            autocomplete="off"
            dir="auto"
            ref={field}
            value={typed}
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
        </label>
        <select
          aria-label="Where"
          value={roomId ?? ''}
          onChange={(event) => search(event.currentTarget.value || undefined)}
        >
          <option value="">All conversations</option>
          {rooms.map((room) => (
            <option key={room.id} value={room.id}>
              {faceOf(room, viewer.me).name}
            </option>
          ))}
        </select>
      </form>
      {words.trim() === '' ? (
        <p class="blank">It finds whole words, in any case. Put a phrase in quotes.</p>
      ) : (
        <Hits key={`${roomId} ${words}`} words={words} roomId={roomId} rooms={rooms} />
      )}
    </div>
  );
}
