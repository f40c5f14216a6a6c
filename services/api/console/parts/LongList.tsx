import type { ComponentChildren } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';

interface Props<Row> {
  /** A row is drawn again only when another object takes its place, or `draw` is another function. */
  rows: Row[];
  draw: (row: Row) => ComponentChildren;
  /** About how high a row is. */
  pixelsOf: (row: Row) => number;
  /** About how much stands above it in other such lists, which are drawn first. */
  pixelsBefore?: number;
}

const blockPixels = 1600;
/** So far down it is all drawn by and by, and the browser's own search finds it. */
const drawnAheadPixels = 400_000;
const drawnPixelsPerMs = 60;

/** Any number of rows, in blocks: each is drawn in a turn of its own, and laid out only while it is near the screen. */
export function LongList<Row>({ rows, draw, pixelsOf, pixelsBefore = 0 }: Props<Row>) {
  const blocks = useMemo(() => {
    const all: { rows: Row[]; top: number; pixels: number }[] = [];
    for (const row of rows) {
      let block = all.at(-1);
      if (!block || block.pixels >= blockPixels)
        all.push((block = { rows: [], top: block ? block.top + block.pixels : pixelsBefore, pixels: 0 }));
      block.rows.push(row);
      block.pixels += pixelsOf(row);
    }
    return all;
  }, [rows]);
  return (
    <>
      {blocks.map((block, index) => (
        <Block key={index} {...block} draw={draw} />
      ))}
    </>
  );
}

function Block<Row>({
  rows,
  draw,
  top,
  pixels,
}: Pick<Props<Row>, 'rows' | 'draw'> & Record<'top' | 'pixels', number>) {
  const box = useRef<HTMLDivElement>(null);
  const [isDue, setDue] = useState(top < blockPixels);

  useEffect(() => {
    if (isDue || !box.current) return;
    const watcher = new IntersectionObserver(
      (seen) => seen.some((one) => one.isIntersecting) && setDue(true),
    );
    watcher.observe(box.current);
    const timer = top < drawnAheadPixels ? setTimeout(() => setDue(true), top / drawnPixelsPerMs) : undefined;
    return () => {
      watcher.disconnect();
      clearTimeout(timer);
    };
  }, [isDue]);

  const drawn = useMemo(() => isDue && rows.map((row) => draw(row)), [isDue, draw, ...rows]);
  const isShort = top === 0 && pixels < blockPixels;
  return (
    <div
      class={isShort ? undefined : isDue ? 'block' : 'block undrawn'}
      style={{ '--height': `${pixels}px` }}
      ref={box}
    >
      {drawn}
    </div>
  );
}
