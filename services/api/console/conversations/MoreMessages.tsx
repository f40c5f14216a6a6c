import { useLayoutEffect, useRef } from 'preact/hooks';
import { useAction } from '../data/use-action.js';

export function MoreMessages({ which, load }: { which: 'older' | 'newer'; load: () => Promise<void> }) {
  const { run, busy } = useAction({ onPage: true });
  const button = useRef<HTMLButtonElement>(null);
  // It leaves with the last page, and the keyboard goes on from the messages.
  useLayoutEffect(() => {
    const { current } = button;
    const log = current?.closest<HTMLElement>('[role="log"]');
    return () => void (document.activeElement === current && log?.focus({ preventScroll: true }));
  }, []);
  return (
    <button class="button" aria-busy={busy} data-keeps-place ref={button} onClick={() => run(load)}>
      Show {which} messages
    </button>
  );
}
