import { useState } from 'preact/hooks';
import { moment } from '../format.js';
import { Chart, type Series } from './Chart.js';

interface Card extends Series {
  title: string;
  amount: string;
  /** Words a value of the chart, where `format` would pass off a part for the whole. */
  describe?: (value: number) => string;
  nothing?: string;
}

export function BudgetCard({ title, amount, nothing = 'None in the last 24 hours', ...series }: Card) {
  const { hours, values, ceiling, format, describe = format } = series;
  const [pointedAt, setPointedAt] = useState<number>();
  const [hour, value] = pointedAt === undefined ? [] : [hours[pointedAt], values[pointedAt]];
  const peak = Math.max(...values);
  return (
    <figure class="card">
      <figcaption>
        <span class="line hint">
          {title}
          {hour !== undefined && <span>{`${moment(hour)}: ${describe(value ?? 0)}`}</span>}
        </span>
        <span class="amount">
          {amount} <small>{ceiling === undefined ? '(no ceiling)' : `of ${format(ceiling)}`}</small>
        </span>
      </figcaption>
      <div role="img" aria-label={`The last 24 hours peaked at ${describe(peak)}`}>
        <Chart series={series} onPoint={setPointedAt} />
      </div>
      {peak === 0 && <p class="flat hint">{nothing}</p>}
    </figure>
  );
}
