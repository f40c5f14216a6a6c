import { useRef, useState } from 'preact/hooks';
import { limits } from '../../../../shared/contract/limits.js';
import type { Message } from '../../../../shared/contract/schemas/messages.js';
import { useLive } from '../data/use-live.js';
import { useViewer } from '../data/viewer.js';

const pageMessages = 50;
/** As new messages come, the oldest leave the page, which so stays quick however long it is open. */
const keptMessages = 300;

/** An unbroken run of a room's messages that ends at its latest. */
export function useMessages(room: string) {
  const viewer = useViewer();
  const [messages, setMessages] = useState<Message[]>();
  const lastSeq = useRef<string | undefined>(undefined);

  const { error } = useLive(async () => {
    const after = lastSeq.current;
    const limit = after ? limits.pageItems : pageMessages;
    const { messages: newer } = await viewer.call('messages.history', { room, tail: true, after, limit });
    lastSeq.current = newer.at(-1)?.seq ?? after;
    setMessages((held = []) => {
      if (newer.length === 0) return held;
      // After a flood, what was missed becomes the older pages.
      if (!adjoin(held, newer)) return newer;
      return [...held, ...newer].slice(-Math.max(held.length, keptMessages));
    });
    return true;
  }, [room]);

  async function loadOlder(): Promise<void> {
    const input = { room, tail: true, before: messages?.[0]?.seq, limit: pageMessages };
    const { messages: older } = await viewer.call('messages.history', input);
    setMessages((held = []) => (adjoin(older, held) ? [...older, ...held] : held));
  }

  return { messages, error, loadOlder: messages?.[0] && messages[0].seq !== '1' ? loadOlder : undefined };
}

function adjoin(earlier: Message[], later: Message[]): boolean {
  const [last, first] = [earlier.at(-1), later[0]];
  return !!last && !!first && BigInt(last.seq) + 1n === BigInt(first.seq);
}
