import type { JobLogEntry } from '../../../../shared/contract/schemas/runtimes.js';
import { excerptOf } from '../conversations/rooms.js';
import { useMessage } from '../data/use-message.js';
import { capitalized } from '../format.js';
import { places } from '../route.js';

export function JobLink({ runtimeId, job }: { runtimeId: string; job: JobLogEntry }) {
  const { kind, conversationId, messageId } = job;
  const message = useMessage(conversationId, messageId);
  return (
    <a class="clipped title" href={places.job(messageId, runtimeId)}>
      {kind !== 'message' && `${capitalized(kind)}: `}
      {(message && excerptOf(message)) || 'A message'}
    </a>
  );
}
