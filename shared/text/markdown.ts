// Markdown as a tree, for whatever draws it. Raw HTML stays text.
import markdownIt, { type Token } from 'markdown-it';
import { quote, stripControls } from './text.js';

const parser = markdownIt({ html: false });

export interface Block {
  token: Token;
  children: Block[];
}

/** With `linkify`, a bare address becomes a link. */
export function parseMarkdown(text: string, { linkify = false } = {}): Block[] {
  return nest(parser.set({ linkify }).parse(text, {}));
}

/** Its words alone, with no marks and on one line. */
export function withoutMarks(text: string): string {
  const wordsOf = ({ token, children }: Block): string => {
    const words = children.length > 0 ? children.map(wordsOf).join('') : token.content;
    return token.block || token.tag === 'br' ? `${words} ` : words;
  };
  return quote(parseMarkdown(stripControls(text)).map(wordsOf).join('')).trim();
}

function nest(tokens: Token[]): Block[] {
  const open: Block[][] = [[]];
  for (const token of tokens) {
    const block: Block = { token, children: nest(token.children ?? []) };
    if (token.nesting === -1) open.pop();
    else open.at(-1)?.push(block);
    if (token.nesting === 1) open.push(block.children);
  }
  return open[0] ?? [];
}
