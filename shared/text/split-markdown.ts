/**
 * Parts that each read as Markdown by themselves. One ends at the first blank line outside code once it has
 * `chars`, or at any line once it has four times that; a fence that is cut is opened again in the next.
 */
export function splitMarkdown(text: string, chars: number): string[] {
  if (text.length <= chars) return [text];
  const parts: string[] = [];
  let part = '';
  let fence: string | undefined;
  for (const line of text.split(/(?<=\n)/)) {
    const isBetweenBlocks =
      fence === undefined && part.length >= chars && /^\S/.test(line) && part.endsWith('\n\n');
    if (isBetweenBlocks || part.length >= 4 * chars) {
      parts.push(part);
      part = fence === undefined ? '' : `${fence}\n`;
    }
    part += line;
    const [, mark, rest = ''] = /^ {0,3}(`{3,}|~{3,})(.*)/.exec(line) ?? [];
    if (mark === undefined) continue;
    if (fence === undefined) fence = mark.startsWith('`') && rest.includes('`') ? undefined : mark;
    else if (mark.startsWith(fence) && rest.trim() === '') fence = undefined;
  }
  return [...parts, part];
}
