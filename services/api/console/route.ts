import { useLayoutEffect, useState } from 'preact/hooks';
import { partsOf } from '../../../shared/contract/console-places.js';

export { places } from '../../../shared/contract/console-places.js';

/** Those in the top bar. */
export const views = ['conversations', 'runtimes', 'projects'] as const;
export type View = (typeof views)[number];

const pages = [...views, 'home', 'search', 'jobs', 'changes'] as const;

export interface Route {
  page: (typeof pages)[number];
  /** What the page shows, and then a part of that, as `places` puts them. */
  id?: string;
  part?: string;
}

export function hrefOf(view: View, id?: string): string {
  return id ? `#/${view}/${id}` : `#/${view}`;
}

function readRoute(): Route {
  const [name, id, part] = partsOf(location.hash);
  const page = pages.find((each) => each === name);
  return page ? { page, id: id || undefined, part: part || undefined } : { page: 'conversations' };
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
