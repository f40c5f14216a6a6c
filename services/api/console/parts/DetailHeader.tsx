import type { ComponentChildren } from 'preact';
import { canGoBack } from '../data/history-entry.js';
import { type View, hrefOf } from '../route.js';
import { Icon } from './Icon.js';

interface Props {
  /** The list that a phone goes back to. */
  view?: View;
  /** For a page with no list: where to go back to, if it was opened from outside. */
  up?: string;
  title: string;
  subtitle: ComponentChildren;
  avatar?: ComponentChildren;
  /** What can be done with the item. */
  children?: ComponentChildren;
}

export function DetailHeader({ view, up, title, subtitle, avatar, children }: Props) {
  return (
    <div class="detail-header">
      <a
        class="button quiet square back"
        href={view ? hrefOf(view) : up}
        aria-label={view ? `All ${view}` : 'Back'}
        onClick={view ? undefined : goBack}
      >
        <Icon name="back" />
      </a>
      {avatar}
      <div class="titles">
        <h2 class="text" title={title}>
          {title}
        </h2>
        <p class="clipped hint">{subtitle}</p>
      </div>
      <div class="actions">{children}</div>
    </div>
  );
}

function goBack(event: Event): void {
  if (!canGoBack()) return;
  event.preventDefault();
  history.back();
}
