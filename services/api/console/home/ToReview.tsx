import { useState } from 'preact/hooks';
import { counted } from '../../../../shared/text/text.js';
import { useLive } from '../data/use-live.js';
import { useViewer } from '../data/viewer.js';
import { moment } from '../format.js';
import { Tally } from '../parts/Diff.js';
import { Entry } from '../parts/Entry.js';
import { Fault } from '../parts/Fault.js';
import { Panel } from '../parts/Panel.js';
import { places } from '../route.js';

const firstShown = 5;

/** The branches that are neither merged nor discarded. */
export function ToReview() {
  const viewer = useViewer();
  const { value: all = [], error } = useLive(() => viewer.all('changes.list'), []);
  const [shown, setShown] = useState(firstShown);
  if (all.length === 0) return <Fault error={error} />;
  const latest = all.toSorted((a, b) => b.updatedAt.localeCompare(a.updatedAt)).slice(0, shown);
  const more = all.length > shown && (
    <button class="button quiet" onClick={() => setShown(Infinity)}>
      Show all {all.length}
    </button>
  );
  return (
    <Panel title="Changes to review" aside={more}>
      <ul class="card entries">
        {latest.map(({ id, runtimeId, title, agent, total, updatedAt }) => (
          <Entry key={id + runtimeId} icon="branch" tone="good" actions={<Tally {...total} />}>
            <a class="clipped title" href={places.changes(id, runtimeId)}>
              {title || 'A thread'}
            </a>
            <span class="hint">
              <bdi>{agent.name}</bdi> changed {counted(total.files, 'file')} · {moment(updatedAt)}
            </span>
          </Entry>
        ))}
      </ul>
    </Panel>
  );
}
