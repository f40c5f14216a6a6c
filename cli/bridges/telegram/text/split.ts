// Long text as several messages. Each carries its share of the styles, so a block of code stays one.
import { telegramLimits } from '../api/limits.js';
import { type Rich, sliceRich } from './rich.js';

const graphemes = new Intl.Segmenter();

/** Only white space is left out, where a message ends. Blank text gives no message. */
export function split(whole: Rich): Rich[] {
  const { text } = whole;
  const parts: Rich[] = [];
  for (let start = 0; start < text.length;) {
    const end = endOfPart(whole, start);
    const body = text.slice(start, end).trimEnd();
    const blankLines = /^\s*\n/.exec(body)?.[0].length ?? 0;
    if (body !== '') parts.push(sliceRich(whole, start + blankLines, start + body.length));
    start = end;
  }
  return parts;
}

function endOfPart(whole: Rich, start: number): number {
  const { text, entities } = whole;
  const furthest = furthestEnd(whole, start);
  if (furthest >= text.length) return text.length;
  const blocks = entities.filter(({ type }) => type === 'pre');
  const blockAround = (at: number) =>
    blocks.find(({ offset, length }) => offset < at && at < offset + length);
  const cutBlock = blockAround(furthest);
  if (cutBlock && cutBlock.offset > start && cutBlock.length <= telegramLimits.textLength)
    return cutBlock.offset;

  const room = text.slice(start, furthest + 1);
  for (const gap of cutBlock ? ['\n'] : ['\n\n', '\n', ' ']) {
    const at = room.lastIndexOf(gap);
    if (at <= room.length / 2) continue;
    const block = blockAround(start + at);
    return block && block !== cutBlock ? block.offset + block.length : start + at;
  }
  const grapheme = graphemes.segment(text.slice(start, furthest + 2)).containing(furthest - start);
  if (grapheme?.index) return start + grapheme.index;
  return text.slice(start, furthest).isWellFormed() ? furthest : furthest - 1;
}

function furthestEnd({ entities }: Rich, start: number): number {
  const end = start + telegramLimits.textLength;
  let [count, addressLength] = [0, 0];
  for (const entity of entities) {
    if (entity.offset >= end) break;
    if (entity.offset + entity.length <= start) continue;
    addressLength += entity.type === 'text_link' ? entity.url.length : 0;
    const isFull = ++count > telegramLimits.entities || addressLength > telegramLimits.addressLength;
    if (isFull && entity.offset > start) return entity.offset;
  }
  return end;
}
