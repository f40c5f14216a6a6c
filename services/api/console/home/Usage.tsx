import { useMemo, useState } from 'preact/hooks';
import { useRemembered } from '../data/history-entry.js';
import { useLive } from '../data/use-live.js';
import { useViewer } from '../data/viewer.js';
import { utcDay } from '../format.js';
import { Choice } from '../parts/Choice.js';
import { Fault } from '../parts/Fault.js';
import { Panel } from '../parts/Panel.js';
import { DayBars } from './DayBars.js';
import { type Measure, type Share, daysOf, describe, sharesOf, sumOf } from './shares.js';

const measures: [Measure, string][] = [
  ['cost', 'Cost'],
  ['tokens', 'Tokens'],
  ['calls', 'Calls'],
];
const periods = [7, 30, 90].map((days): [number, string] => [days, `${days} days`]);

export function Usage() {
  const viewer = useViewer();
  const [period, setPeriod] = useRemembered('period', 7);
  const [measure, setMeasure] = useRemembered<Measure>('measure', 'cost');
  const { value, error } = useLive(async () => {
    const report = await viewer.call('usage.read', { days: period, by: 'day', eachAgent: true });
    const days = daysOf(report, period);
    return { days, shares: sharesOf(report, days), isEstimated: report.total.estimatedUsd > 0 };
  }, [period]);
  const choices = (
    <>
      <Choice label="Measure" options={measures} chosen={measure} onChange={setMeasure} />
      <Choice label="Period" options={periods} chosen={period} onChange={setPeriod} />
    </>
  );
  return (
    <Panel title="Usage" aside={choices}>
      <Fault error={error} />
      {value?.shares.length === 0 && <p class="card blank">No calls in the last {value.days.length} days.</p>}
      {!!value?.shares.length && <Report key={value.days.length} {...value} measure={measure} />}
      {value?.isEstimated && (
        <p class="hint">Some of the cost is worked out from tokens and a list of prices.</p>
      )}
    </Panel>
  );
}

function Report({ days, shares, measure }: { days: string[]; shares: Share[]; measure: Measure }) {
  const [pointedAt, setPointedAt] = useState<number>();
  const day = days[pointedAt ?? -1];
  const rows = useMemo(
    () => shares.map((share) => ({ ...share, sums: share.daily[pointedAt ?? -1] ?? share.total })),
    [shares, pointedAt],
  );
  return (
    <figure class="card usage">
      <figcaption>
        <span class="hint">{day ? utcDay(day) : `The last ${days.length} days, by UTC`}</span>
        <span class="amount">{describe(sumOf(rows.map(({ sums }) => sums)), measure)}</span>
      </figcaption>
      <DayBars days={days} shares={shares} measure={measure} pointedAt={pointedAt} onPoint={setPointedAt} />
      <table>
        <thead>
          <tr>
            <th>Agent</th>
            {measures.map(([name, label]) => (
              <th key={name}>{label}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ key, name, sums }, index) => (
            <tr key={key}>
              <th scope="row">
                <span class={`clipped swatch series-${index}`}>{name}</span>
              </th>
              {measures.map(([each]) => (
                <td key={each}>{describe(sums, each)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </figure>
  );
}
