import type { ComponentChildren } from 'preact';
import { useRef } from 'preact/hooks';
import { hasCode } from '../../../../shared/contract/errors.js';
import type { QuestionState } from '../../../../shared/contract/schemas/questions.js';
import type { PersonRequest } from '../../../../shared/contract/schemas/requests.js';
import { useLive } from '../data/use-live.js';
import { useViewer } from '../data/viewer.js';
import { RequestCard } from '../parts/RequestCard.js';

interface Props {
  messageId: string;
  /** Of its message. That is looked at often, so it tells of an end that has no signal. */
  state?: QuestionState;
  /** The message alone, for a request that has been pruned. */
  children: ComponentChildren;
}

export function RequestInPlace({ messageId, state, children }: Props) {
  const viewer = useViewer();
  const ended = useRef<PersonRequest | 'pruned' | undefined>(undefined);
  const { value: request, error } = useLive(async () => {
    if (ended.current) return ended.current;
    const read = await viewer.call('requests.get', { messageId }).catch((fault: unknown) => {
      if (hasCode(fault, 'request_not_found')) return 'pruned' as const;
      throw fault;
    });
    if (read === 'pruned' || read.state !== 'waiting') ended.current = read;
    return read;
  }, [messageId, state !== undefined && state !== 'waiting']);
  if (request === 'pruned' || error) return <>{children}</>;
  return request ? (
    <RequestCard request={request} />
  ) : (
    <p class="request-card card hint">Reading the request…</p>
  );
}
