import type { Message } from '../../shared/contract/schemas/messages.js';
import type { Room } from '../../shared/contract/schemas/rooms.js';
import { findTerms } from '../../shared/text/search-words.js';
import { stripControls } from '../../shared/text/text.js';
import { shortName } from './files.js';
import { counted, lines, localTime, named } from './format.js';

const linesShown = 3;
/** Of a long line, what is shown before its first match, and in all. */
const chars = { before: 60, line: 240 };

type Mark = (match: string) => string;

/** A message's heading, and those of its lines and files that match. All of its own text is made inert here. */
export function describeHit(message: Message, room: Room | undefined, terms: string[][], mark: Mark): string {
  const { seq, createdAt, sender, payload } = message;
  const heading = [`${room?.name ?? message.conversationId} #${seq}`, localTime(createdAt), named(sender)];
  const matching = matchingLines(stripControls(payload.text), terms, mark);
  const files = (payload.files ?? []).filter(({ name }) => findTerms(name, terms).length > 0);
  const more = matching.length - linesShown;
  return lines(
    stripControls(heading.join('  ')),
    ...matching.slice(0, linesShown).map((line) => `  ${line}`),
    more > 0 && `  (${counted(more, 'more line')})`,
    ...files.map(
      ({ id, name }) => `File: ${matchingLines(shortName(name), terms, mark)[0] ?? shortName(name)}  ${id}`,
    ),
  );
}

/** A phrase may run over a line's end, so the matches are found in the whole text. */
function matchingLines(text: string, terms: string[][], mark: Mark): string[] {
  const ranges = findTerms(text, terms);
  return [...text.matchAll(/.+/g)].flatMap(({ 0: line, index }) => {
    const lineEnd = index + line.length;
    const here = ranges.filter(([start, end]) => start < lineEnd && end > index);
    if (!here[0]) return [];
    const from = line.length > chars.line ? Math.max(index, here[0][0] - chars.before) : index;
    const to = Math.min(lineEnd, from + chars.line);
    let [shown, at] = ['', from];
    for (const [start, end] of here.filter(([start]) => start < to)) {
      shown += text.slice(at, start) + mark(text.slice(Math.max(at, start), Math.min(end, to)));
      at = Math.min(end, to);
    }
    return `${from > index ? '…' : ''}${(shown + text.slice(at, to)).trim()}${to < lineEnd ? '…' : ''}`.toWellFormed();
  });
}
