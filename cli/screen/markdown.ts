// Markdown as rows for a terminal.
import stringWidth from 'string-width';
import { type Block, parseMarkdown } from '../../shared/text/markdown.js';
import { type Style, chop, harmless, wrapWords } from './style.js';

const emphasis = { strong: 'bold', em: 'italic', s: 'strikethrough' } as const;

export function renderMarkdown(text: string, { paint }: Style, fullWidth: number): string[] {
  function inline({ token, children }: Block): string {
    const inner = children.map(inline).join('');
    // An entity such as &#x202e; becomes its character only now.
    const address = harmless(String(token.attrGet('href') ?? token.attrGet('src') ?? ''));
    if (token.type === 'text') return harmless(token.content);
    if (token.type === 'code_inline')
      return paint('cyan', token.content) === token.content
        ? `\`${token.content}\``
        : paint('cyan', token.content);
    if (token.type.endsWith('break')) return '\n';
    if (address) return inner === address ? address : `${inner} (${address})`;
    return token.tag in emphasis ? paint(emphasis[token.tag as keyof typeof emphasis], inner) : inner;
  }

  function blocks(all: Block[], width: number): string[] {
    return all.flatMap((one, at) => [
      ...(at === 0 || all[at - 1]?.token.hidden ? [] : ['']),
      ...block(one, width),
    ]);
  }

  function block(one: Block, width: number): string[] {
    const { token, children } = one;
    if (token.type === 'fence' || token.type === 'code_block') {
      const lines = token.content.replace(/\n$/, '').split('\n');
      return lines
        .flatMap((line) => chop(line, Math.max(10, width - 2)))
        .map((row) => `  ${paint('cyan', row)}`);
    }
    if (token.type === 'heading_open') return wrapWords(paint('bold', inline(one)), width);
    if (token.type === 'hr') return [paint('dim', '─'.repeat(Math.max(3, Math.min(width, 40))))];
    if (token.type === 'blockquote_open')
      return blocks(children, width - 2).map((row) => `${paint('dim', '>')} ${row}`);
    if (token.type === 'table_open')
      return table(
        children.flatMap((part) => part.children),
        width,
      );
    if (!token.type.endsWith('list_open')) return wrapWords(inline(one), width);
    return children.flatMap((item, at) => {
      const bullet = token.tag === 'ol' ? `${Number(token.attrGet('start') ?? 1) + at}. ` : '• ';
      const rows = blocks(item.children, width - bullet.length);
      return (rows.length > 0 ? rows : ['']).map(
        (row, line) => (line === 0 ? bullet : row && ' '.repeat(bullet.length)) + row,
      );
    });
  }

  /** One that is too wide becomes a paragraph for each row. */
  function table(rows: Block[], width: number): string[] {
    const [head = [], ...body] = rows.map(({ children }) => children.map(inline));
    const widths = head.map((title, at) =>
      body.reduce((most, cells) => Math.max(most, stringWidth(cells[at] ?? '')), stringWidth(title)),
    );
    if (widths.reduce((sum, one) => sum + one + 2, -2) > width)
      return body.flatMap((cells, row) => [
        ...(row > 0 ? [''] : []),
        ...cells.flatMap((cell, at) => wrapWords(`${paint('bold', `${head[at]}:`)} ${cell}`, width)),
      ]);
    const join = (cells: string[]) =>
      cells
        .map((cell, at) => cell + ' '.repeat((widths[at] ?? 0) - stringWidth(cell)))
        .join('  ')
        .trimEnd();
    return [
      paint('bold', join(head)),
      paint('dim', join(widths.map((one) => '─'.repeat(one)))),
      ...body.map(join),
    ];
  }

  // Quotes and lists can be nested more deeply than the screen is wide.
  return blocks(parseMarkdown(harmless(text)), fullWidth).flatMap((row) => wrapWords(row, fullWidth));
}

/** Indented, so that none of it can pass for a line of ours. */
export function indentedMarkdown(text: string, style: Style): string[] {
  return renderMarkdown(text, style, style.width - 2).map((row) => row && `  ${row}`);
}
