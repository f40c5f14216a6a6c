import type { JobLogEntry } from '../../../../shared/contract/schemas/runtimes.js';
import { describeCost } from '../../../../shared/words/cost.js';
import { capitalized, dollars, moment } from '../format.js';
import { Badge } from '../parts/Badge.js';
import { jobTones } from './job-tones.js';
import { JobLink } from './JobLink.js';

export function JobRow({ runtimeId, job }: { runtimeId: string; job: JobLogEntry }) {
  const { state, sender, attempts, costUsd, unpriced, lastError, updatedAt } = job;
  return (
    <tr>
      <td class="state">
        <Badge tone={jobTones[state]}>{capitalized(state)}</Badge>
      </td>
      <td class="job">
        <JobLink runtimeId={runtimeId} job={job} />
        {lastError && <code class="clipped">{lastError.split('\n', 1)[0]}</code>}
      </td>
      <td class="from">
        <span class="clipped">{sender.name}</span>
      </td>
      <td class="attempts">{attempts}</td>
      <td class="cost">{attempts > 0 && describeCost(costUsd, unpriced, dollars)}</td>
      <td class="updated">
        <time dateTime={updatedAt}>{moment(updatedAt)}</time>
      </td>
    </tr>
  );
}
