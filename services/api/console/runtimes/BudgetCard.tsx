import { useState } from 'preact/hooks';
import { moment } from '../format.js';
import { Chart, type Series } from './Chart.js';

export function BudgetCard({ title, used, ...series }: Series & { title: string; used: number }) {
  const { hours, values, ceiling, format } = series;
  const [pointedAt, setPointedAt] = useState<number>();
  const [hour, value] = pointedAt === undefined ? [] : [hours[pointedAt], values[pointedAt]];
  const peak = Math.max(...values);
  return (
    <figure class="card">
      <figcaption>
        <span class="line hint">
          {title}
          {hour !== undefined && <span>{`${moment(hour)}: ${format(value ?? 0)}`}</span>}
        </span>
        <span class="amount">
          {format(used)} <small>{ceiling === undefined ? '(no ceiling)' : `of ${format(ceiling)}`}</small>
        </span>
      </figcaption>
      <div role="img" aria-label={`The last 24 hours peaked at ${format(peak)}`}>
        <Chart series={series} onPoint={setPointedAt} />
      </div>
      {peak === 0 && <p class="flat hint">None in the last 24 hours</p>}
    </figure>
  );
}
