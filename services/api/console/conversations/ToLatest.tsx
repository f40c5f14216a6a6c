import { useState } from 'preact/hooks';
import { counted } from '../../../../shared/text/text.js';
import { Icon } from '../parts/Icon.js';

/** Shown while the room's end is out of view. It counts what has come since. */
export function ToLatest({ lastSeq, onPress }: { lastSeq: string; onPress: () => void }) {
  const [leftAt] = useState(lastSeq);
  const come = Number(lastSeq) - Number(leftAt);
  return (
    <div class="to-latest">
      <button class={`button ${come > 0 ? 'primary' : ''}`} onClick={onPress}>
        <Icon name="down" /> {come > 0 ? counted(come, 'new message') : 'Go to the latest'}
      </button>
    </div>
  );
}
