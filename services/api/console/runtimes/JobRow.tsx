import type { JobState } from '../../../../shared/contract/schemas/jobs.js';
import type { JobLogEntry } from '../../../../shared/contract/schemas/runtimes.js';
import { excerptOf } from '../conversations/rooms.js';
import { useMessage } from '../data/use-message.js';
import { capitalized, moment } from '../format.js';
import { Badge, type Tone } from '../parts/Badge.js';
import { Folded } from '../parts/Folded.js';
import { places } from '../route.js';

const tones: Record<JobState, Tone> = {
  queued: 'waiting',
  running: 'busy',
  suspended: 'waiting',
  completed: 'good',
  skipped: 'neutral',
  failed: 'bad',
  dead_letter: 'bad',
  expired: 'neutral',
  cancelled: 'neutral',
};

export function JobRow({ job }: { job: JobLogEntry }) {
  const { state, kind, sender, conversationId, messageId, attempts, lastError, updatedAt } = job;
  const message = useMessage(conversationId, messageId);
  return (
    <tr>
      <td>
        <Badge tone={tones[state]}>{capitalized(state)}</Badge>
      </td>
      <td>
        <a class="clipped" href={places.message(conversationId, messageId)}>
          {kind !== 'message' && `${capitalized(kind)}: `}
          {message ? excerptOf(message) : 'A message'}
        </a>
        {lastError && (
          <Folded text={lastError} lines={3}>
            <code class="text">{lastError}</code>
          </Folded>
        )}
      </td>
      <td>
        <span class="clipped">{sender.name}</span>
      </td>
      <td>{attempts}</td>
      <td>
        <time dateTime={updatedAt}>{moment(updatedAt)}</time>
      </td>
    </tr>
  );
}
