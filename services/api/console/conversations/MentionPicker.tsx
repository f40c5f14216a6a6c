import type { RefObject } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Room } from '../../../../shared/contract/schemas/rooms.js';
import { fold } from '../../../../shared/text/search-words.js';
import { useViewer } from '../data/viewer.js';
import { spaced } from '../format.js';
import { Icon } from '../parts/Icon.js';

interface Props {
  room: Room;
  chosen: string[];
  /** Going on to write there closes the list. */
  field: RefObject<HTMLElement | null>;
  onChange: (identityIds: string[]) => void;
}

/** More than these are listed only on request, and then with all the room that they need. */
const alwaysShown = 3;
const shownUnfiltered = 12;

/** In a group, an agent takes up only what mentions it. */
export function MentionPicker({ room, chosen, field, onChange }: Props) {
  const { me } = useViewer();
  const [open, setOpen] = useState(false);
  const [filter, setFilter] = useState('');
  useEffect(() => {
    const { current } = field;
    const close = () => setOpen(false);
    current?.addEventListener('focus', close);
    return () => current?.removeEventListener('focus', close);
  }, []);

  const others = room.members.filter(({ id }) => id !== me.id);
  const isFew = others.length <= alwaysShown;
  const shown = others.filter(
    ({ id, name }) => isFew || chosen.includes(id) || (open && fold(name).includes(fold(filter))),
  );
  const hasNamesake = (name: string) => others.filter((other) => other.name === name).length > 1;
  const toggle = (toggled: string) =>
    onChange(others.map(({ id }) => id).filter((id) => chosen.includes(id) !== (id === toggled)));
  return (
    <div class="choices mentions" role="group" aria-label="Mention">
      {isFew ? (
        <span class="hint">Mention</span>
      ) : (
        <button type="button" class="button quiet" aria-expanded={open} onClick={() => setOpen(!open)}>
          <Icon name="mention" /> Mention
        </button>
      )}
      {open && others.length > shownUnfiltered && (
        <input
          type="search"
          aria-label="Find a member"
          placeholder="Find a member"
          value={filter}
          onInput={(event) => setFilter(event.currentTarget.value)}
          onKeyDown={(event) => event.key === 'Enter' && event.preventDefault()}
        />
      )}
      {shown.map(({ id, name, number }) => (
        <label key={id} title={spaced(number)}>
          <input type="checkbox" checked={chosen.includes(id)} onChange={() => toggle(id)} />
          <span class="clipped">{name}</span>
          {hasNamesake(name) && <span class="number">{spaced(number)}</span>}
        </label>
      ))}
    </div>
  );
}
