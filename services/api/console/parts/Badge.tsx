import type { ComponentChildren } from 'preact';

export type Tone = 'neutral' | 'good' | 'busy' | 'waiting' | 'bad';

export function Badge({ tone, children }: { tone: Tone; children: ComponentChildren }) {
  return <span class={`badge tone-${tone}`}>{children}</span>;
}
