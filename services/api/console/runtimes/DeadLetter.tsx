import { counted } from '../../../../shared/text/text.js';
import type { JobLogEntry } from '../../../../shared/contract/schemas/runtimes.js';
import { excerptOf } from '../conversations/rooms.js';
import { useMessage } from '../data/use-message.js';
import { moment } from '../format.js';
import { Action } from '../parts/Action.js';
import { Folded } from '../parts/Folded.js';
import { Icon } from '../parts/Icon.js';

export function DeadLetter({ runtimeId, job }: { runtimeId: string; job: JobLogEntry }) {
  const { conversationId, messageId, sender, attempts, lastError, updatedAt } = job;
  const message = useMessage(conversationId, messageId);
  return (
    <li>
      <div class="titles">
        <strong class="clipped">{message ? excerptOf(message) : 'A message'}</strong>
        <span class="hint">
          From <bdi>{sender.name}</bdi> · {counted(attempts, 'attempt')} · {moment(updatedAt)}
        </span>
        <Folded text={lastError ?? ''} lines={3}>
          <code class="text failure tone-bad">{lastError}</code>
        </Folded>
      </div>
      <div class="actions">
        <Action call="runtimes.retry" input={{ runtime: runtimeId, messageId }}>
          <Icon name="retry" /> Retry
        </Action>
      </div>
    </li>
  );
}
