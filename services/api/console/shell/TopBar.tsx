import type { Link } from '../data/use-signals.js';
import { useViewer } from '../data/viewer.js';
import { capitalized, shortFigure, spaced } from '../format.js';
import { Avatar } from '../parts/Avatar.js';
import { Icon } from '../parts/Icon.js';
import { type Route, type View, hrefOf, places, views } from '../route.js';

const links: Record<Link, string> = { connecting: 'Connecting…', live: 'Live', lost: 'Reconnecting…' };

const counted: Record<View, string> = {
  home: 'Waiting for you',
  conversations: 'Contact requests',
  runtimes: 'Dead letters',
  projects: 'Plans to approve',
};

interface Props {
  view: Route['page'];
  needsYou: Record<View, number | undefined>;
  link: Link;
  onSignOut: () => void;
}

export function TopBar({ view: current, needsYou, link, onSignOut }: Props) {
  const { me } = useViewer();
  return (
    <header class="top-bar">
      <button class="button skip" onClick={() => document.querySelector<HTMLElement>('.detail')?.focus()}>
        Skip to content
      </button>
      <p class="brand">
        <img src="icon.svg" alt="" /> <span>Terminal Message</span>
      </p>
      <nav aria-label="Views">
        {views.map((view) => (
          <a key={view} href={hrefOf(view)} aria-current={view === current ? 'page' : undefined}>
            <Icon name={view} />
            {capitalized(view)}
            {!!needsYou[view] && (
              <span class="count" title={counted[view]}>
                <span class="unseen">{counted[view]}: </span>
                {shortFigure(needsYou[view])}
              </span>
            )}
          </a>
        ))}
      </nav>
      <a
        class="button quiet square"
        href={places.search()}
        aria-label="Search"
        title="Search"
        aria-current={current === 'search' ? 'page' : undefined}
      >
        <Icon name="search" />
      </a>
      <p class={`link ${link}`} role="status">
        {links[link]}
      </p>
      <div class="me">
        <Avatar name={me.name} kind={me.kind} />
        <p>
          <bdi class="clipped">{me.name}</bdi>
          <span class="number">{spaced(me.number)}</span>
        </p>
      </div>
      <button class="button quiet square" aria-label="Sign out" title="Sign out" onClick={onSignOut}>
        <Icon name="leave" />
      </button>
    </header>
  );
}
