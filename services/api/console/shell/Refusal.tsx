import { useLayoutEffect, useState } from 'preact/hooks';
import { messageOf } from '../../../../shared/contract/errors.js';
import { useViewer } from '../data/viewer.js';
import { Icon } from '../parts/Icon.js';

/** Why the latest action failed. It outlasts the button, which often leaves for the same reason. */
export function Refusal() {
  const viewer = useViewer();
  const [error, setError] = useState<unknown>();
  useLayoutEffect(() => viewer.onReport(setError), [viewer]);
  if (error === undefined) return null;
  return (
    <div class="refusal tone-bad">
      <p class="text" role="alert">
        {messageOf(error)}
      </p>
      <button class="button quiet square" aria-label="Dismiss" onClick={() => setError(undefined)}>
        <Icon name="close" />
      </button>
    </div>
  );
}
