import { useLayoutEffect, useState } from 'preact/hooks';

export const views = ['conversations', 'runtimes', 'projects'] as const;
export type View = (typeof views)[number];

export function hrefOf(view: View, id?: string): string {
  return id ? `#/${view}/${id}` : `#/${view}`;
}

function readRoute(): { view: View; id?: string } {
  const [, name, id] = location.hash.split('/');
  const view = views.find((each) => each === name);
  return view ? { view, id: id || undefined } : { view: 'conversations' };
}

export function useRoute(): ReturnType<typeof readRoute> {
  const [route, setRoute] = useState(readRoute);
  useLayoutEffect(() => {
    const follow = () => setRoute(readRoute());
    follow();
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, []);
  return route;
}
