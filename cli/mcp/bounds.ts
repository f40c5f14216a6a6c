// Keeps a result within what a model's context can afford.
import { byteLength } from '../../shared/text/text.js';
import { mcpLimits } from './limits.js';

/** Ids, names and cursors are shorter, and so are never cut. */
const shortestCut = 400;

/** The first items that fit a page, and the cursor for the rest. `next` is what follows all of them. */
export function fitPage<Item>(
  items: Item[],
  cursorOf: (item: Item) => string,
  next: string | null = null,
): { items: Item[]; next: string | null } {
  let bytes = 0;
  const count = items.findIndex(
    (item, index) => (bytes += byteLength(JSON.stringify(item))) > mcpLimits.pageBytes && index > 0,
  );
  if (count === -1) return { items, next };
  return { items: items.slice(0, count), next: cursorOf(items[count - 1] as Item) };
}

/**
 * JSON without empty fields, within the limit. Long texts lose their middle and, if that is not
 * enough, long lists their end. Each cut says how much it left out.
 */
export function toBoundedJson(result: object, maxBytes: number = mcpLimits.resultBytes): string {
  let json = encode(result, Infinity, Infinity);
  let [chars, items] = [maxBytes, maxBytes];
  while (byteLength(json) > maxBytes && items > 0) {
    if (chars > shortestCut) chars = Math.max(shortestCut, Math.floor(chars * 0.75));
    else items = Math.floor(items * 0.75);
    json = encode({ truncated: true, ...result }, chars, items);
  }
  return json;
}

function encode(result: object, chars: number, items: number): string {
  return JSON.stringify(result, (_, value: unknown) => {
    if (typeof value === 'string' && value.length > chars) return cutMiddle(value, chars);
    if (Array.isArray(value) && value.length > items)
      return [...(value as unknown[]).slice(0, items), `[${value.length - items} more left out]`];
    return value ?? undefined;
  });
}

function cutMiddle(text: string, chars: number): string {
  const half = Math.floor(chars / 2);
  const start = text.slice(0, half).replace(/[\ud800-\udbff]$/, '');
  const end = text.slice(-half).replace(/^[\udc00-\udfff]/, '');
  return `${start}\n[${text.length - start.length - end.length} characters left out]\n${end}`;
}
