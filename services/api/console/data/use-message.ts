import { useEffect, useState } from 'preact/hooks';
import type { Message } from '../../../../shared/contract/schemas/messages.js';
import { useViewer } from './viewer.js';

/** A message to quote, read once unless it is at hand. The page makes sense without it, so a fault is not shown. */
export function useMessage(
  room: string,
  messageId: string,
  atHand?: Message,
  erasures?: number,
): Message | undefined {
  const viewer = useViewer();
  const [read, setRead] = useState<Message>();
  useEffect(() => {
    if (!atHand) viewer.call('messages.get', { room, messageId }).then(setRead, () => undefined);
  }, [viewer, room, messageId, atHand, erasures]);
  return atHand ?? read;
}
