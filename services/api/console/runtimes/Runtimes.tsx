import type { Live } from '../data/use-live.js';
import type { Fleet } from '../data/use-overview.js';
import { Fault } from '../parts/Fault.js';
import { Gone } from '../parts/Gone.js';
import { Split } from '../parts/Split.js';
import { NoRuntimes } from './NoRuntimes.js';
import { RuntimeDetail } from './RuntimeDetail.js';
import { RuntimeRow } from './RuntimeRow.js';

export function Runtimes({ id, fleet: { value, error } }: { id?: string; fleet: Live<Fleet> }) {
  if (!value) return <Fault error={error} />;
  const { runtimes } = value;
  if (runtimes.length === 0) return <NoRuntimes />;
  const runtime = runtimes.find((each) => each.id === id);
  const list = (
    <>
      <h2>Runtimes</h2>
      <ul aria-label="Runtimes">
        {runtimes.map((each) => (
          <RuntimeRow key={each.id} runtime={each} open={each === runtime} />
        ))}
      </ul>
    </>
  );
  return (
    <Split view="runtimes" id={id} firstId={runtimes[0]?.id} list={list}>
      {runtime ? <RuntimeDetail key={runtime.id} runtime={runtime} /> : id && <Gone view="runtimes" />}
    </Split>
  );
}
