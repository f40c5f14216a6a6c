// Styled text as Telegram's entities. No markup is ever sent, so nobody's words can be read as any.
import type { MessageEntity } from '@grammyjs/types';
import { stripControls } from '../../../../shared/text/text.js';

export interface Rich {
  text: string;
  entities: MessageEntity[];
}

/** A stretch of text with one look. */
export interface Run {
  text: string;
  bold?: boolean;
  italic?: boolean;
  strikethrough?: boolean;
  code?: boolean;
  /** A block of code, with its language or an empty string. */
  pre?: string;
  url?: string;
  quoted?: boolean;
}

/** A string is the bridge's own. What others wrote goes through `inert`, or into code. */
export type Words = string | Run | Words[];

/** Telegram would make a mention of the one, and of the other a command that is sent at a touch. Either may go on in the next style. */
const live = /((?<![\p{L}\p{N}_/])(?:[@/]$|@\w+|\/\w(?:[\w@./-]*\w)?))/u;

export function inert(text: string, look: Omit<Run, 'text'> = {}): Run[] {
  return clean(text)
    .split(live)
    .map((part, at) => ({ ...look, text: part, code: look.code || at % 2 === 1 }));
}

const clean = (text: string) => stripControls(text).toWellFormed();

function runsOf(words: Words): Run[] {
  if (Array.isArray(words)) return words.flatMap(runsOf);
  return [typeof words === 'string' ? { text: words } : words];
}

export function rich(...words: Words[]): Rich {
  let text = '';
  const entities: MessageEntity[] = [];
  let quote: MessageEntity | undefined;
  for (const run of runsOf(words)) {
    const added = clean(run.text);
    if (added === '') continue;
    const span = { offset: text.length, length: added.length };
    text += added;
    if (!run.quoted) quote = undefined;
    else if (quote) quote.length += span.length;
    else entities.push((quote = { type: 'blockquote', ...span }));
    if (added.trim() !== '') entities.push(...entitiesOf(run, span));
  }
  return { text, entities };
}

/** Code can be inside no other style, and can hold none. */
function entitiesOf(run: Run, span: { offset: number; length: number }): MessageEntity[] {
  if (run.pre !== undefined) return [{ type: 'pre', ...span, language: run.pre || undefined }];
  if (run.code && !run.url) return [{ type: 'code', ...span }];
  const styles = (['bold', 'italic', 'strikethrough'] as const).filter((style) => run[style]);
  const link = run.url ? [{ type: 'text_link' as const, ...span, url: run.url }] : [];
  return [...link, ...styles.map((type) => ({ type, ...span }))];
}

export function sliceRich({ text, entities }: Rich, start: number, end: number): Rich {
  const inside = entities.flatMap((entity) => {
    const [from, to] = [Math.max(entity.offset, start), Math.min(entity.offset + entity.length, end)];
    return from < to ? { ...entity, offset: from - start, length: to - from } : [];
  });
  return { text: text.slice(start, end), entities: inside };
}

/** For text whose styles Telegram has refused. The addresses of its links follow it. */
export function unstyled({ text, entities }: Rich): Rich {
  const addresses = new Set(entities.flatMap((entity) => (entity.type === 'text_link' ? entity.url : [])));
  // With no code to stand in, a mention or a command is broken by a character that has no width.
  const harmless = text.replace(new RegExp(live, 'gu'), (word) => `${word[0]}\u2060${word.slice(1)}`);
  return { text: [harmless, ...addresses].join('\n'), entities: [] };
}
