// In the line being edited, a paste of several lines stands as a short label.
import { stripControls } from '../../shared/text/text.js';

const [start, end] = ['\u001b[200~', '\u001b[201~'];
const longestPlainChars = 1000;

export function createPastes() {
  const pasted = new Map<string, string>();
  /** What has come of a paste that has yet to end. */
  let open: string[] | undefined;
  let held = '';

  function fold(given: string): string {
    const text = stripControls(given.replace(/\r\n?/g, '\n'));
    if (!/[\n\t]/.test(text) && text.length <= longestPlainChars) return text;
    const lines = text.trimEnd().split('\n').length;
    const label = `[paste ${pasted.size + 1}: ${lines > 1 ? `${lines} lines` : `${text.length} characters`}]`;
    pasted.set(label, text);
    return label;
  }

  /** Where a terminal does not mark a paste, its lines still come in one read, as no typing does. */
  function typed(text: string): string {
    const [, body = '', enter = ''] = /^(.*?)(\r\n?|\n)?$/s.exec(text) ?? [];
    return /[\r\n]/.test(body.trim()) && !body.includes('\u001b') ? fold(body) + enter : text;
  }

  function keysOf(chunk: string): string {
    let [rest, keys] = [held + chunk, ''];
    for (;;) {
      const mark = open ? end : start;
      const at = rest.indexOf(mark);
      // A read may end in the middle of a mark.
      const cut = at >= 0 ? at : rest.search(/\p{Cc}(\[(2(0[01]?)?)?)?$/u);
      const isMark = at >= 0 || (cut >= 0 && mark.startsWith(rest.slice(cut)));
      const before = isMark ? rest.slice(0, cut) : rest;
      if (open) open.push(before);
      else keys += typed(before);
      if (at < 0) {
        held = rest.slice(before.length);
        return keys;
      }
      if (open) keys += fold(open.join(''));
      [open, rest] = [open ? undefined : [], rest.slice(at + mark.length)];
    }
  }

  const unfold = (line: string) =>
    line.replace(/\[paste \d+: \d+ \w+\]/g, (label) => pasted.get(label) ?? label);
  return { fold, unfold, keysOf };
}
