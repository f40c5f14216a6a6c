import { counted } from '../../../../shared/text/text.js';
import type { JobLogEntry } from '../../../../shared/contract/schemas/runtimes.js';
import { moment } from '../format.js';
import { Action } from '../parts/Action.js';
import { Entry } from '../parts/Entry.js';
import { Icon } from '../parts/Icon.js';
import { JobLink } from './JobLink.js';

interface Props {
  runtimeId: string;
  job: JobLogEntry;
  /** Where it stands among those of others. */
  runtimeName?: string;
}

export function DeadLetter({ runtimeId, job, runtimeName }: Props) {
  const { messageId, sender, attempts, lastError, updatedAt } = job;
  const retry = (
    <Action call="runtimes.retry" input={{ runtime: runtimeId, messageId }}>
      <Icon name="retry" /> Retry
    </Action>
  );
  return (
    <Entry icon="warning" tone="bad" actions={retry} error={lastError}>
      <JobLink runtimeId={runtimeId} job={job} />
      <span class="hint">
        {runtimeName && (
          <>
            <bdi>{runtimeName}</bdi> gave up ·{' '}
          </>
        )}
        From <bdi>{sender.name}</bdi> · {counted(attempts, 'attempt')} · {moment(updatedAt)}
      </span>
    </Entry>
  );
}
