import { utcDay } from '../format.js';
import { type Measure, type Share, describe, formats, roundedUp, sumOnDay } from './shares.js';

interface Props {
  days: string[];
  shares: Share[];
  measure: Measure;
  pointedAt?: number;
  onPoint: (index?: number) => void;
}

const steps: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

/** A bar for each day, of a part for each agent. A pointer or the arrow keys pick a day. */
export function DayBars({ days, shares, measure, pointedAt, onPoint }: Props) {
  const totals = days.map((_, index) => sumOnDay(shares, index));
  const peak = Math.max(...totals.map((sums) => sums[measure]));
  const top = peak > 0 ? roundedUp(peak) : 1;
  const last = days.length - 1;
  const at = pointedAt ?? last;

  function onKeyDown(event: KeyboardEvent): void {
    const step = steps[event.key];
    if (step === undefined) return;
    event.preventDefault();
    onPoint(Math.max(0, Math.min(at + step, last)));
  }

  return (
    <div class="day-bars">
      <div class="scale" aria-hidden="true">
        <span>{peak > 0 && formats[measure](top)}</span>
        <span>0</span>
      </div>
      <div
        class="bars"
        role="slider"
        tabIndex={0}
        aria-label="Day"
        aria-valuemin={0}
        aria-valuemax={last}
        aria-valuenow={at}
        aria-valuetext={`${utcDay(days[at] as string)}: ${describe(sumOnDay(shares, at), measure)}`}
        onKeyDown={onKeyDown}
        onFocus={() => onPoint(at)}
        onBlur={() => onPoint()}
        onMouseLeave={() => onPoint()}
      >
        {days.map((day, index) => (
          <div
            key={day}
            class={index === pointedAt ? 'pointed' : undefined}
            onMouseEnter={() => onPoint(index)}
          >
            {shares.map(({ key, daily }, place) => {
              const amount = daily[index]?.[measure];
              return (
                !!amount && <span key={key} class={`series-${place}`} style={{ '--share': amount / top }} />
              );
            })}
          </div>
        ))}
      </div>
      <div class="dates" aria-hidden="true">
        {[days[0], days[last >> 1], days[last]].map((day) => (
          <span key={day}>{day && utcDay(day)}</span>
        ))}
      </div>
    </div>
  );
}
