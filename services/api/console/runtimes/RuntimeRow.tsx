import { counted } from '../../../../shared/text/text.js';
import type { Runtime } from '../../../../shared/contract/schemas/runtimes.js';
import { figure } from '../format.js';
import { hrefOf } from '../route.js';
import { useRuntimeName } from './runtime-name.js';
import { RuntimeState } from './RuntimeState.js';
import { standingsOf } from './standing.js';

export function RuntimeRow({ runtime, open }: { runtime: Runtime; open: boolean }) {
  const { id, jobs, waits } = runtime;
  const name = useRuntimeName(runtime);
  const [{ title }] = standingsOf(runtime);
  const counts = [
    waits.length > 1 && counted(waits.length - 1, 'more cause'),
    jobs.queued > 0 && `${figure(jobs.queued)} queued`,
    jobs.dead_letter > 0 && counted(jobs.dead_letter, 'dead letter'),
  ].filter(Boolean);
  return (
    <li>
      <a class="row" href={hrefOf('runtimes', id)} aria-current={open || undefined}>
        <span class="titles">
          <span class="line">
            <strong class="clipped">{name}</strong>
            <RuntimeState runtime={runtime} />
          </span>
          <span class="clipped hint">{title}</span>
          {counts.length > 0 && <span class="clipped hint">{counts.join(' · ')}</span>}
        </span>
      </a>
    </li>
  );
}
