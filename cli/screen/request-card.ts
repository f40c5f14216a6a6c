// A request in a frame. The frame's left edge is ours alone: each row of the agent's text stands behind it.
import type { PersonRequest } from '../../shared/contract/schemas/requests.js';
import { visibleLine } from '../../shared/text/visible.js';
import { describeWish, showAction } from '../../shared/words/requests.js';
import { renderMarkdown } from './markdown.js';
import { type Style, chop, wrapWords } from './style.js';

export function requestCard(request: PersonRequest, style: Style, { numbered = false } = {}): string[] {
  const { paint } = style;
  const { agent, about, action, choices, allowText, text } = request;
  const width = style.width - 2;
  const edged = (edge: string, rows: string[], others = edge) =>
    rows.map((row, at) => `${paint('yellow', at === 0 ? edge : others)} ${row}`);
  const heading = (words: string) => edged('┌', wrapWords(paint('bold', words), width), '├');
  const footing = (offers: string[]) => [
    ...offers.flatMap((offer, at) => edged('├', wrapWords(numbered ? `${at + 1}  ${offer}` : offer, width))),
    paint('yellow', '└'),
  ];
  if (!action) {
    const more = allowText && choices.length > 0 ? edged('├', ['Choose, or answer in your own words:']) : [];
    const asks = heading(`${visibleLine(agent.name)} asks:`);
    return [
      ...asks,
      ...edged('│', renderMarkdown(text, style, width)),
      ...more,
      ...footing(choices.map(visibleLine)),
    ];
  }

  const shown = showAction(action);
  const parts = shown.parts.flatMap(({ label, lines, isDiff }) => [
    ...(label ? edged('├', [paint('dim', label)]) : []),
    ...lines.flatMap((line) => {
      const colour = isDiff ? { '+': 'green' as const, '-': 'red' as const }[line[0] ?? ''] : undefined;
      // The dotted edge marks a row that only goes on with the line above.
      return edged(
        '│',
        chop(line, width).map((row) => (colour ? paint(colour, row) : row)),
        '┆',
      );
    }),
  ]);
  const meanings = [
    'this once',
    `${shown.always}, for the rest of this thread`,
    'a reason for the agent may follow',
  ];
  const offers = choices.map((choice, at) => `${paint('bold', choice.padEnd(6))}  ${meanings[at] ?? ''}`);
  return [...heading(describeWish(agent, about, shown)), ...parts, ...footing(offers)];
}
