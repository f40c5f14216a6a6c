import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

/** An item with no list beside it. */
export function Page({ children }: { children: ComponentChildren }) {
  const detail = useRef<HTMLElement>(null);
  // The link that led here has left the page, and the focus with it.
  useLayoutEffect(() => void (document.activeElement === document.body && detail.current?.focus()), []);
  return (
    <section class="detail page" aria-label="Detail" tabIndex={-1} ref={detail}>
      {children}
    </section>
  );
}
