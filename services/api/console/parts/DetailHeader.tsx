import type { ComponentChildren } from 'preact';
import { type View, hrefOf } from '../route.js';
import { Icon } from './Icon.js';

interface Props {
  view: View;
  title: string;
  subtitle: ComponentChildren;
  avatar?: ComponentChildren;
  /** What can be done with the item. */
  children?: ComponentChildren;
}

export function DetailHeader({ view, title, subtitle, avatar, children }: Props) {
  return (
    <div class="detail-header">
      <a class="button quiet square back" href={hrefOf(view)} aria-label={`All ${view}`}>
        <Icon name="back" />
      </a>
      {avatar}
      <div class="titles">
        <h2 class="text">{title}</h2>
        <p class="clipped hint">{subtitle}</p>
      </div>
      <div class="actions">{children}</div>
    </div>
  );
}
