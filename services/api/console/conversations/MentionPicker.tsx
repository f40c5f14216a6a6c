import type { Room } from '../../../../shared/contract/schemas/rooms.js';
import { useViewer } from '../data/viewer.js';
import { spaced } from '../format.js';

interface Props {
  room: Room;
  chosen: string[];
  onChange: (identityIds: string[]) => void;
}

/** In a group, an agent takes up only what mentions it. */
export function MentionPicker({ room, chosen, onChange }: Props) {
  const { me } = useViewer();
  const others = room.members.filter(({ id }) => id !== me.id);
  const toggle = (toggled: string) =>
    onChange(others.map(({ id }) => id).filter((id) => chosen.includes(id) !== (id === toggled)));
  return (
    <div class="choices mentions" role="group" aria-label="Mention">
      <span class="hint">Mention</span>
      {others.map(({ id, name, number }) => (
        <label key={id} title={spaced(number)}>
          <input type="checkbox" checked={chosen.includes(id)} onChange={() => toggle(id)} />
          <span class="clipped">{name}</span>
        </label>
      ))}
    </div>
  );
}
