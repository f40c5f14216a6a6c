import { useEffect, useRef, useState } from 'preact/hooks';
import type UPlot from 'uplot';
import { clockTime } from '../format.js';
import { hourMs } from './usage.js';

export interface Series {
  hours: number[];
  values: number[];
  ceiling?: number;
  format: (value: number) => string;
  /** A running total is drawn as an area, and anything else as bars. */
  adds?: boolean;
}

const height = 120;
/** A ceiling further above the peak than this would flatten the chart, so it is left to the caption. */
const ceilingInView = 25;

export function Chart({ series, onPoint }: { series: Series; onPoint: (index?: number) => void }) {
  const frame = useRef<HTMLDivElement>(null);
  const [library, setLibrary] = useState<{ UPlot: typeof UPlot }>();
  // Without it the card still has its figures.
  useEffect(() => void import('./plot.js').then(setLibrary, () => undefined), []);

  useEffect(() => {
    if (!library) return;
    const element = frame.current as HTMLDivElement;
    const plot = draw(library.UPlot, element, series, onPoint);
    const resizes = new ResizeObserver(() => plot.setSize({ width: element.clientWidth, height }));
    resizes.observe(element);
    const scheme = matchMedia('(prefers-color-scheme: dark)');
    scheme.onchange = () => plot.redraw();
    return () => {
      scheme.onchange = null;
      resizes.disconnect();
      plot.destroy();
    };
  }, [library, JSON.stringify(series)]);

  return <div class="chart" ref={frame} />;
}

function draw(
  Plot: typeof UPlot,
  element: HTMLElement,
  series: Series,
  onPoint: (index?: number) => void,
): UPlot {
  const { hours, values, ceiling, format, adds } = series;
  const colour = (name: string) => () => getComputedStyle(element).getPropertyValue(name);
  const peak = Math.max(...values);
  const line = ceiling !== undefined && (peak === 0 || ceiling <= peak * ceilingInView) ? ceiling : null;
  const top = Math.max(peak, line ?? 0);
  const axis = {
    stroke: colour('--muted'),
    font: `11px ${getComputedStyle(element).fontFamily}`,
    ticks: { show: false },
  };
  const shape = adds
    ? { width: 1.5, stroke: colour('--chart'), fill: colour('--chart-wash') }
    : { width: 0, fill: colour('--chart'), paths: Plot.paths.bars?.({ size: [0.7], radius: 0.2 }) };

  return new Plot(
    {
      width: element.clientWidth,
      height,
      padding: [8, 4, 0, 0],
      legend: { show: false },
      cursor: { y: false, drag: { x: false, y: false }, points: { show: false } },
      hooks: { setCursor: [({ cursor }) => onPoint(cursor.idx ?? undefined)] },
      scales: {
        x: { time: false, range: (_, first, last) => [first - hourMs / 2, last + hourMs / 2] },
        y: { range: [0, top || 1] },
      },
      axes: [
        {
          ...axis,
          size: 22,
          grid: { show: false },
          splits: () => hours.filter((_, index) => index % 8 === 3),
          values: (_, splits) => splits.map(clockTime),
        },
        {
          ...axis,
          size: 10 + 7 * format(top).length,
          grid: { stroke: colour('--line'), width: 1 },
          splits: () => [0, line ?? top],
          values: (_, splits) => splits.map((value) => (value === 0 ? '0' : format(value))),
        },
      ],
      series: [
        {},
        { ...shape, points: { show: false } },
        { stroke: colour('--ceiling'), width: 1.5, dash: [5, 4], points: { show: false } },
      ],
    },
    [hours, values, hours.map(() => line)],
    element,
  );
}
