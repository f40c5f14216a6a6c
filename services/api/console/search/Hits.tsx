import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { Room } from '../../../../shared/contract/schemas/rooms.js';
import type { Found } from '../../../../shared/contract/schemas/search.js';
import { termsOf } from '../../../../shared/text/search-words.js';
import { counted } from '../../../../shared/text/text.js';
import { useRemembered } from '../data/history-entry.js';
import { useLive } from '../data/use-live.js';
import { useViewer } from '../data/viewer.js';
import { Fault } from '../parts/Fault.js';
import { Hit } from './Hit.js';

interface Props {
  words: string;
  roomId?: string;
  rooms: Room[];
}

const whileIndexingMs = 2000;

export function Hits({ words, roomId, rooms }: Props) {
  const viewer = useViewer();
  // Back shows as many hits again, at the one that was opened.
  const [wanted, setWanted] = useRemembered('pages of hits', 1);
  const [opened, setOpened] = useRemembered('opened hit', '');
  const terms = useMemo(() => termsOf(words), [words]);
  const list = useRef<HTMLUListElement>(null);
  const erasures = rooms.reduce((sum, room) => sum + (room.erasures ?? 0), 0);
  // Hits hold still while they are read, unless some were missing or may have been erased.
  const held = useMemo(() => ({ pages: [] as Found[] }), [erasures]);

  async function load(): Promise<Found[]> {
    const pages = held.pages[0]?.indexing ? [] : [...held.pages];
    while (pages.length < wanted && pages.at(-1)?.next !== null)
      pages.push(
        await viewer.call('messages.search', { words, room: roomId, after: pages.at(-1)?.next ?? undefined }),
      );
    return (held.pages = pages);
  }
  const { value: pages, error } = useLive(
    load,
    [wanted, held],
    ([first]) => first?.indexing && whileIndexingMs,
  );
  useLayoutEffect(
    () => list.current?.querySelector<HTMLElement>('[aria-current]')?.focus(),
    [pages === undefined],
  );

  if (!pages) return error ? <Fault error={error} /> : <p class="blank">Searching…</p>;
  const messages = pages.flatMap((page) => page.messages);
  const hasMore = pages.at(-1)?.next !== null;
  const found =
    messages.length === 0 ? 'No message has all of these words' : counted(messages.length, 'message');
  return (
    <>
      <p class="hint" role="status">
        {hasMore ? `The latest ${found}` : found}.
        {pages[0]?.indexing && ' Some messages have yet to be indexed, and may be missing.'}
      </p>
      {messages.length > 0 && (
        <ul class="card hits" aria-label="Messages found" ref={list}>
          {messages.map((message) => (
            <li key={message.messageId} onClick={() => setOpened(message.messageId)}>
              <Hit
                message={message}
                terms={terms}
                room={rooms.find(({ id }) => id === message.conversationId)}
                wasOpened={message.messageId === opened}
              />
            </li>
          ))}
        </ul>
      )}
      {hasMore && (
        <button class="button" aria-busy={pages.length < wanted} onClick={() => setWanted(pages.length + 1)}>
          Show older hits
        </button>
      )}
    </>
  );
}
