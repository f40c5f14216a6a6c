import type { Runtime } from '../../../../shared/contract/schemas/runtimes.js';
import { Action } from '../parts/Action.js';
import { Icon } from '../parts/Icon.js';

export function PauseOrResume({ runtime: { id, state } }: { runtime: Runtime }) {
  const paused = state === 'paused';
  return (
    <Action
      call={paused ? 'runtimes.resume' : 'runtimes.pause'}
      input={{ runtime: id }}
      look={paused ? 'primary' : undefined}
    >
      <Icon name={paused ? 'play' : 'pause'} /> {paused ? 'Resume' : 'Pause'}
    </Action>
  );
}
