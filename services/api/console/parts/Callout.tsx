import type { ComponentChildren } from 'preact';
import type { Tone } from './Badge.js';

interface Props {
  tone: Tone;
  title: string;
  children?: ComponentChildren;
  actions?: ComponentChildren;
}

/** How things stand, and what to do about it. */
export function Callout({ tone, title, children, actions }: Props) {
  return (
    <div class={`callout tone-${tone}`}>
      <div>
        <strong role="status">{title}</strong>
        {children}
      </div>
      {actions && <div class="actions">{actions}</div>}
    </div>
  );
}
