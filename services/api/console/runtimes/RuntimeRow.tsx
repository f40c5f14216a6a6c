import { counted } from '../../../../shared/text/text.js';
import type { Runtime } from '../../../../shared/contract/schemas/runtimes.js';
import { capitalized, figure } from '../format.js';
import { Badge } from '../parts/Badge.js';
import { hrefOf } from '../route.js';
import { standingOf } from './standing.js';

export function RuntimeRow({ runtime, open }: { runtime: Runtime; open: boolean }) {
  const { id, name, state, jobs } = runtime;
  const { tone, title } = standingOf(runtime);
  const counts = [
    jobs.queued > 0 && `${figure(jobs.queued)} queued`,
    jobs.dead_letter > 0 && counted(jobs.dead_letter, 'dead letter'),
  ].filter(Boolean);
  return (
    <li>
      <a class="row" href={hrefOf('runtimes', id)} aria-current={open || undefined}>
        <span class="titles">
          <span class="line">
            <strong class="clipped">{name}</strong>
            <Badge tone={tone}>{capitalized(state)}</Badge>
          </span>
          <span class="clipped hint">{title}</span>
          {counts.length > 0 && <span class="clipped hint">{counts.join(' · ')}</span>}
        </span>
      </a>
    </li>
  );
}
