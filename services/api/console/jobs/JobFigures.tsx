import type { AttemptRecord, JobRecord } from '../../../../shared/contract/schemas/job-records.js';
import { describeCost } from '../../../../shared/words/cost.js';
import { dollars, duration, figure, shortFigure } from '../format.js';
import { Figures } from '../parts/Figures.js';

export const tookMs = ({ startedAt, endedAt = startedAt }: AttemptRecord) =>
  Date.parse(endedAt) - Date.parse(startedAt);

export function JobFigures({ job }: { job: JobRecord }) {
  const { state, calls, attempts, inputTokens, outputTokens, costUsd, unpriced } = job;
  const ended = attempts.filter(({ endedAt }) => endedAt);
  const time = duration(ended.reduce((sum, attempt) => sum + tookMs(attempt), 0));
  const tokens = inputTokens + outputTokens;
  const none = state === 'running' ? 'not yet known' : 'unknown';
  return (
    <Figures
      of={[
        { label: 'Attempts', value: figure(calls) },
        {
          label: 'Time at work',
          value: ended.length === 0 ? none : ended.length < calls ? `over ${time}` : time,
        },
        {
          label: 'Tokens',
          value: tokens === 0 && unpriced > 0 ? none : shortFigure(tokens),
          note: tokens > 0 ? `${shortFigure(outputTokens)} out` : undefined,
        },
        {
          label: 'Cost',
          value: costUsd === 0 && unpriced > 0 ? none : describeCost(costUsd, unpriced, dollars),
        },
      ]}
    />
  );
}
