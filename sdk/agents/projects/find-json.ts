// Finds the JSON in what a model wrote, which may be a little wrong.
import { jsonrepair } from 'jsonrepair';

/** The search stops after so many objects that never close, since each costs a pass over the whole text. */
const mostUnclosed = 20;

const quoted = /"(?:[^"\\]|\\.)*"?/gs;

export type Found = { value: Record<string, unknown> } | { fault: string };

/** The last object that has one of the keys, or that seems to and cannot be read. */
export function lastObjectWith(keys: string[], text: string): Found | undefined {
  const start = /\{\s*(?:\/\/.*\s*)?["'“]?\w+["'”]?\s*:/g;
  const namesKey = new RegExp(`[{,]\\s*["'“]?(${keys.join('|')})["'”]?\\s*:`);
  let last: Found | undefined;
  for (let unclosed = 0, match; unclosed < mostUnclosed && (match = start.exec(text));) {
    const source = objectAt(text, match.index);
    if (source === undefined) unclosed += 1;
    else start.lastIndex = match.index + source.length;
    // The forms in the prompt have this word where a value belongs, and an echo of them says nothing.
    if (source && /:\s*TEXT\b/.test(source.replace(quoted, ''))) continue;
    // What was cut short is not mended, since nobody knows what is missing.
    const found = source
      ? parse(source)
      : { fault: 'the JSON is cut short: a quote or a bracket is not closed' };
    const counts =
      'value' in found
        ? keys.some((key) => key in found.value)
        : namesKey.test(source ?? text.slice(match.index));
    if (counts) last = found;
  }
  return last;
}

function objectAt(text: string, from: number): string | undefined {
  const token = new RegExp(`${quoted.source}|[{}]`, 'gs');
  token.lastIndex = from;
  for (let depth = 0, match; (match = token.exec(text));) {
    if (match[0] === '{') depth += 1;
    if (match[0] === '}' && --depth === 0) return text.slice(from, token.lastIndex);
  }
  return undefined;
}

/** Models write null for what they leave out. */
function parse(source: string): Found {
  try {
    const value: unknown = JSON.parse(jsonrepair(source), (_, part: unknown) => part ?? undefined);
    return { value: value as Record<string, unknown> };
  } catch (error) {
    return { fault: `it is not valid JSON (${(error as Error).message})` };
  }
}
