import type { ComponentChildren } from 'preact';
import type { Tone } from './Badge.js';
import { Icon, type IconName } from './Icon.js';
import { Trace } from './Trace.js';

interface Props {
  icon: IconName;
  tone: Tone;
  actions: ComponentChildren;
  error?: string | null;
  children: ComponentChildren;
}

/** One thing to see to, in a list of `entries`. */
export function Entry({ icon, tone, actions, error, children }: Props) {
  return (
    <li>
      <span class={`sign tone-${tone}`}>
        <Icon name={icon} />
      </span>
      <div class="titles">{children}</div>
      <div class="actions">{actions}</div>
      {error && <Trace text={error} />}
    </li>
  );
}
