// Markdown as a tree, for whatever draws it. Raw HTML stays text.
import markdownIt, { type Token } from 'markdown-it';

const parser = markdownIt({ html: false });

export interface Block {
  token: Token;
  children: Block[];
}

export function parseMarkdown(text: string): Block[] {
  return nest(parser.parse(text, {}));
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
