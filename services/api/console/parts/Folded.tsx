import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';

interface Props {
  /** What the children show. */
  text: string;
  /** As many as stay in view. */
  lines: number;
  children: ComponentChildren;
}

/** About what a phone fits on a line. */
const lineChars = 50;

/** Only the start of a long text, until all of it is asked for. */
export function Folded({ text, lines, children }: Props) {
  const [open, setOpen] = useState(false);
  const length = text.split('\n').reduce((sum, line) => sum + (Math.ceil(line.length / lineChars) || 1), 0);
  if (length <= 2 * lines) return <>{children}</>;
  return (
    <div class="foldable">
      <div class={open ? undefined : 'folded'} style={{ '--lines': lines }} onFocusIn={() => setOpen(true)}>
        {children}
      </div>
      <button type="button" class="button inline" aria-expanded={open} onClick={() => setOpen(!open)}>
        {open ? 'Show less' : 'Show all'}
      </button>
    </div>
  );
}
