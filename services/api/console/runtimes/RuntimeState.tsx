import type { Runtime } from '../../../../shared/contract/schemas/runtimes.js';
import { capitalized } from '../format.js';
import { Badge } from '../parts/Badge.js';
import { standingsOf } from './standing.js';

export function RuntimeState({ runtime }: { runtime: Runtime }) {
  const { state, waits } = runtime;
  return (
    <Badge tone={standingsOf(runtime)[0].tone}>
      {state === 'idle' && waits.length > 0 ? 'Not ready' : capitalized(state)}
    </Badge>
  );
}
