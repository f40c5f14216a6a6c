// An agent's Markdown in the few styles that Telegram has.
import { type Block, parseMarkdown } from '../../../../shared/text/markdown.js';
import { table } from '../../../output/format.js';
import { telegramLimits } from '../api/limits.js';
import { type Run, inert } from './rich.js';

type Look = Omit<Run, 'text'>;

const emphasis: Record<string, Look> = {
  strong: { bold: true },
  em: { italic: true },
  s: { strikethrough: true },
};

/** About what a phone shows of a block of code without wrapping it. */
const tableColumns = 40;

export function fromMarkdown(text: string): Run[] {
  const runs = blocks(parseMarkdown(text), {}, '');
  // Such as a lone definition of a link, which Markdown does not show.
  return runs.some((run) => run.text.trim() !== '') ? runs : inert(text);
}

function blocks(all: Block[], look: Look, indent: string): Run[] {
  return all.flatMap((one, at) => {
    const gap = at === 0 ? '' : all[at - 1]?.token.hidden ? '\n' : '\n\n';
    const isList = one.token.type.endsWith('list_open');
    return [{ ...look, text: gap + (isList && at > 0 ? indent : '') }, ...block(one, look, indent)];
  });
}

function block(one: Block, look: Look, indent: string): Run[] {
  const { token, children } = one;
  if (token.type === 'fence' || token.type === 'code_block') {
    const [language = ''] = /^[\w+#-]{1,32}(?!\S)/.exec(token.info.trim()) ?? [];
    return [{ ...look, text: token.content.replace(/\n$/, ''), pre: language }];
  }
  if (token.type === 'heading_open') return inline(one, { ...look, bold: true });
  if (token.type === 'hr') return [{ ...look, text: '──────────' }];
  if (token.type === 'blockquote_open') return blocks(children, { ...look, quoted: true }, indent);
  if (token.type === 'table_open')
    return tableOf(
      children.flatMap((part) => part.children),
      look,
    );
  if (!token.type.endsWith('list_open')) return inline(one, look);
  return children.flatMap((item, at) => {
    const bullet = token.tag === 'ol' ? `${Number(token.attrGet('start') ?? 1) + at}. ` : '• ';
    return [
      { ...look, text: at === 0 ? bullet : `\n${indent}${bullet}` },
      ...blocks(item.children, look, `${indent}    `),
    ];
  });
}

function inline({ token, children }: Block, look: Look): Run[] {
  if (token.type === 'text') return inert(token.content, look);
  if (token.type === 'code_inline') return [{ ...look, text: token.content, code: true }];
  if (token.type.endsWith('break')) return [{ ...look, text: '\n' }];
  const inner = (its: Look) => children.flatMap((one) => inline(one, its));
  const address = String(token.attrGet('href') ?? token.attrGet('src') ?? '');
  if (address === '') return inner({ ...look, ...emphasis[token.tag] });
  const canLink = isOnTheWeb(address) && look.url === undefined;
  const label = inner(canLink ? { ...look, url: address } : look);
  if (textOf(label).trim() === '') return inert(address, look);
  if (canLink || textOf(label) === address) return label;
  return [...label, { ...look, text: ' (' }, { ...look, text: address, code: true }, { ...look, text: ')' }];
}

const textOf = (runs: Run[]) => runs.map(({ text }) => text).join('');

/** Telegram refuses a whole message for a link to a path or to localhost, and a tg:// link can mention a person. */
function isOnTheWeb(address: string): boolean {
  return (
    address.length <= telegramLimits.addressLength / 2 &&
    /^https?:\/\/(?:[a-z\d-]+\.)+[a-z]{2,}(?::\d{1,4})?(?:[/?#]|$)/i.test(address)
  );
}

/** One that is too wide, or has links, becomes a paragraph for each row. */
function tableOf(rows: Block[], look: Look): Run[] {
  const cells = rows.map(({ children }) => children.map((cell) => inline(cell, look)));
  const [head = [], ...body] = cells;
  const grid = table(cells.map((row) => row.map(textOf)));
  const fits =
    grid.split('\n').every((line) => line.length <= tableColumns) && !cells.flat(2).some(({ url }) => url);
  if (fits || body.length === 0) return [{ ...look, text: grid, pre: '' }];
  return body.flatMap((row, number) =>
    row.flatMap((cell, at) => [
      { ...look, text: at > 0 ? '\n' : number > 0 ? '\n\n' : '' },
      ...inert(`${textOf(head[at] ?? [])}: `, { ...look, bold: true }),
      ...cell,
    ]),
  );
}
