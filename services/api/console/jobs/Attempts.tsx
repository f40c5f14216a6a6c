import { useState } from 'preact/hooks';
import type { AttemptRecord, JobRecord } from '../../../../shared/contract/schemas/job-records.js';
import { dollars, duration, moment, shortFigure } from '../format.js';
import { Badge, type Tone } from '../parts/Badge.js';
import { Panel } from '../parts/Panel.js';
import { Trace } from '../parts/Trace.js';
import { tookMs } from './JobFigures.js';

const firstShown = 5;

const ends: Record<NonNullable<AttemptRecord['end']>, [Tone, string]> = {
  result: ['good', 'Finished'],
  error: ['bad', 'Failed'],
  paused: ['waiting', 'Paused its runtime'],
  stopped: ['neutral', 'Stopped'],
  lapsed: ['bad', 'Lost its worker'],
};

export function Attempts({ job: { attempts } }: { job: JobRecord }) {
  const [shown, setShown] = useState(firstShown);
  const more = attempts.length > shown && (
    <button class="button quiet" onClick={() => setShown(Infinity)}>
      Show {attempts.length - shown} earlier
    </button>
  );
  return (
    <Panel title="Attempts" aside={more}>
      <ol class="card entries">
        {attempts.slice(-shown).map((attempt) => (
          <Attempt key={attempt.number} attempt={attempt} />
        ))}
      </ol>
    </Panel>
  );
}

function Attempt({ attempt }: { attempt: AttemptRecord }) {
  const { number, startedAt, endedAt, end, error, tokens, costUsd } = attempt;
  const [tone, label]: [Tone, string] = end
    ? ends[end]
    : endedAt
      ? ['neutral', 'Ended']
      : ['busy', 'Running'];
  const facts = [
    moment(startedAt),
    endedAt && duration(tookMs(attempt)),
    tokens !== undefined && `${shortFigure(tokens)} tokens`,
    costUsd !== undefined && dollars(costUsd),
  ];
  return (
    <li>
      <div class="titles">
        <div class="line">
          <strong>Attempt {number}</strong>
          <Badge tone={tone}>{label}</Badge>
        </div>
        <span class="hint">{facts.filter(Boolean).join(' · ')}</span>
        {error && <Trace text={error} />}
      </div>
    </li>
  );
}
