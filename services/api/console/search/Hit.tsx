import { useMemo } from 'preact/hooks';
import type { Message } from '../../../../shared/contract/schemas/messages.js';
import type { Room } from '../../../../shared/contract/schemas/rooms.js';
import { withoutMarks } from '../../../../shared/text/markdown.js';
import { findTerms } from '../../../../shared/text/search-words.js';
import { quote } from '../../../../shared/text/text.js';
import { faceOf, isLiteral, isMine } from '../conversations/rooms.js';
import { useViewer } from '../data/viewer.js';
import { moment } from '../format.js';
import { Avatar } from '../parts/Avatar.js';
import { places } from '../route.js';

interface Props {
  message: Message;
  terms: string[][];
  room?: Room;
  wasOpened: boolean;
}

const [charsBefore, shownChars] = [50, 160];

export function Hit({ message, terms, room, wasOpened }: Props) {
  const { me } = useViewer();
  const { conversationId, messageId, sender, createdAt } = message;
  const face = room && faceOf(room, me);
  const passage = useMemo(() => passageOf(message, terms), [message, terms]);
  const from = isMine(message, me) ? 'You' : sender.name;
  return (
    <a class="row" href={places.message(conversationId, messageId)} aria-current={wasOpened || undefined}>
      <Avatar name={face?.name ?? ''} kind={face?.kind ?? 'group'} />
      <span class="titles">
        <span class="line">
          <span class="clipped">
            <strong>
              <bdi>{from}</bdi>
            </strong>{' '}
            {face && face.name !== from && (
              <span class="hint">
                {face.kind === 'group' ? 'in' : 'to'} <bdi>{face.name}</bdi>
              </span>
            )}
          </span>
          <time class="hint" dateTime={createdAt}>
            {moment(createdAt)}
          </time>
        </span>
        <span class="text" dir="auto">
          {passage}
        </span>
      </span>
    </a>
  );
}

/** The text around its first match, with the matches marked. */
function passageOf(message: Message, terms: string[][]) {
  const { text: written, files = [] } = message.payload;
  const plain = isLiteral(message) ? '' : withoutMarks(written);
  // The match may be in what the marks hide, such as a link's address.
  const words = findTerms(plain, terms).length > 0 ? plain : written;
  const text = quote([words, ...files.map(({ name }) => name)].filter(Boolean).join(' · '));
  const matches = findTerms(text, terms);
  const first = matches[0]?.[0] ?? 0;
  const start =
    first <= charsBefore ? 0 : Math.min(first, text.indexOf(' ', first - charsBefore) + 1 || first);
  const end = start + shownChars;
  let at = start;
  const pieces = matches
    .filter(([from]) => from < end)
    .flatMap(([from, to]) => [text.slice(at, from), <mark>{text.slice(from, (at = to))}</mark>]);
  return [
    start > 0 && '… ',
    ...pieces,
    text.slice(at, end).toWellFormed(),
    text.length > Math.max(at, end) && ' …',
  ];
}
