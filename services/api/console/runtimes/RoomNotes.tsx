import { limits } from '../../../../shared/contract/limits.js';
import type { Note } from '../../../../shared/contract/schemas/notes.js';
import { useLive } from '../data/use-live.js';
import { useViewer } from '../data/viewer.js';
import { Fault } from '../parts/Fault.js';

export function RoomNotes({ runtime, room }: { runtime: string; room: string }) {
  const viewer = useViewer();
  const { value: notes, error } = useLive(async () => {
    const all: Note[] = [];
    for (const limit = limits.notePageItems; ;) {
      const page = await viewer.call('notes.list', { runtime, room, limit, after: all.at(-1)?.key });
      all.push(...page);
      if (page.length < limit) return all;
    }
  }, [runtime, room]);

  if (!notes) return <Fault error={error} />;
  if (notes.length === 0) return <p class="card blank">No notes for this room.</p>;
  return (
    <ul class="card entries">
      {notes.map(({ key, text, version }) => (
        <li key={key}>
          <div class="titles">
            <strong class="clipped">{key}</strong>
            <p class="text">{text}</p>
          </div>
          <span class="hint">Version {version}</span>
        </li>
      ))}
    </ul>
  );
}
