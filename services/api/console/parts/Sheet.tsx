import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { recall, remember } from '../data/history-entry.js';

const takeovers = ['wheel', 'touchstart', 'pointerdown', 'keydown'];
const loadsWithinMs = 10_000;

/** The part of a page that scrolls. Back returns to where it stood. */
export function Sheet({ label, children }: { label: string; children: ComponentChildren }) {
  const box = useRef<HTMLDivElement>(null);
  const isReturning = useRef(false);

  // Its parts load one by one, so the place is sought again after each, until the reader takes over.
  useLayoutEffect(() => {
    const sheet = box.current as HTMLDivElement;
    const top = recall('scroll') as number | undefined;
    if (!top) return;
    const seek = () => void (sheet.scrollTop = top);
    const loads = new MutationObserver(seek);
    const timer = setTimeout(stop, loadsWithinMs);
    function stop(): void {
      isReturning.current = false;
      clearTimeout(timer);
      loads.disconnect();
      for (const type of takeovers) removeEventListener(type, stop, true);
    }
    isReturning.current = true;
    seek();
    loads.observe(sheet, { childList: true, subtree: true, characterData: true });
    for (const type of takeovers) addEventListener(type, stop, { capture: true, passive: true });
    return stop;
  }, []);

  return (
    <div
      class="sheet"
      role="group"
      aria-label={label}
      tabIndex={0}
      ref={box}
      onScroll={({ currentTarget }) => isReturning.current || remember('scroll', currentTarget.scrollTop)}
    >
      {children}
    </div>
  );
}
