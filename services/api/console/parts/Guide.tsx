import type { ComponentChildren } from 'preact';
import { Icon, type IconName } from './Icon.js';

interface Props {
  icon: IconName;
  title: string;
  children: ComponentChildren;
}

/** Stands where there is nothing to show yet, and says what to do next. */
export function Guide({ icon, title, children }: Props) {
  return (
    <div class="guide">
      <Icon name={icon} />
      <h2>{title}</h2>
      {children}
    </div>
  );
}
