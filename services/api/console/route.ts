import { useLayoutEffect, useState } from 'preact/hooks';
import { partsOf } from '../../../shared/contract/console-places.js';

export { places } from '../../../shared/contract/console-places.js';

/** Those in the top bar. */
export const views = ['home', 'conversations', 'runtimes', 'projects'] as const;
export type View = (typeof views)[number];

export const titles = {
  home: 'Home',
  conversations: 'Conversations',
  runtimes: 'Runtimes',
  projects: 'Projects',
  search: 'Search',
  jobs: 'Job',
  changes: 'Changes',
};

export interface Route {
  page: keyof typeof titles;
  /** What the page shows, and then a part of that, as `places` puts them. */
  id?: string;
  part?: string;
}

export function hrefOf(view: View, id?: string): string {
  return id ? `#/${view}/${id}` : `#/${view}`;
}

function readRoute(): Route {
  const [name = '', id, part] = partsOf(location.hash);
  const lacksId = !id && (name === 'jobs' || name === 'changes');
  if (lacksId || !Object.hasOwn(titles, name)) return { page: 'home' };
  return { page: name as Route['page'], id: id || undefined, part: part || undefined };
}

export function useRoute(): Route {
  const [route, setRoute] = useState(readRoute);
  useLayoutEffect(() => {
    const follow = () => setRoute(readRoute());
    follow();
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, []);
  return route;
}
