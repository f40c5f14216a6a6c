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
  const latest = useRef<Message | undefined>(undefined);

  const { error } = useLive(async () => {
    const tail = async (limit: number, after?: string) =>
      (await viewer.call('messages.history', { room, tail: true, after, limit })).messages;
    const known = latest.current;
    // The page begins with the latest that is held, unless there was a flood or a backup was restored.
    const [first, ...newer] = known ? await tail(limits.pageItems, String(BigInt(known.seq) - 1n)) : [];
    if (known && first?.messageId === known.messageId) {
      latest.current = newer.at(-1) ?? known;
      if (newer.length > 0)
        setMessages((held = []) => [...held, ...newer].slice(-Math.max(held.length, keptMessages)));
    } else {
      // After a flood, what was missed becomes the older pages.
      const page =
        first && newer.length + 1 === limits.pageItems ? [first, ...newer] : await tail(pageMessages);
      latest.current = page.at(-1);
      setMessages(page);
    }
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
