import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { type View, hrefOf } from '../route.js';

interface Props {
  view: View;
  /** The item that the address names. */
  id?: string;
  /** The one to open when it names none and there is room for both panes. */
  firstId?: string;
  list: ComponentChildren;
  children: ComponentChildren;
}

/** A list beside the item that is open. A phone shows one or the other. */
export function Split({ view, id, firstId, list, children }: Props) {
  const detail = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const onePane = matchMedia('(max-width: 760px)').matches;
    if (!id && firstId && !onePane) location.replace(hrefOf(view, firstId));
    // The link that had the focus has just left the screen.
    if (id && onePane) detail.current?.focus();
  }, [id, id ? undefined : firstId]);

  return (
    <div class={`split ${id ? 'opened' : firstId ? 'listing' : 'empty'}`}>
      <section class="list" aria-label="List">
        {list}
      </section>
      <section class="detail" aria-label="Detail" tabIndex={-1} ref={detail}>
        {children}
      </section>
    </div>
  );
}
