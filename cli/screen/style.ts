import { styleText } from 'node:util';
import stringWidth from 'string-width';
import wrapAnsi from 'wrap-ansi';
import { stripControls } from '../../shared/text/text.js';

type Format = Parameters<typeof styleText>[0];

/** How text is laid out on one stream. A pipe gets neither colours nor line breaks of ours. */
export class Style {
  readonly isTerminal: boolean;
  readonly #hasColours: boolean;

  constructor(private readonly stream: NodeJS.WriteStream) {
    this.isTerminal = stream.isTTY === true && process.env.TERM !== 'dumb';
    this.#hasColours = this.isTerminal && !process.env.NO_COLOR;
  }

  /** One less than the terminal's, since terminals differ in what they do at the last column. */
  get width(): number {
    return this.stream.isTTY ? Math.max(20, (this.stream.columns || 80) - 1) : Infinity;
  }

  readonly paint = (format: Format, text: string): string =>
    this.#hasColours && text !== '' ? styleText(format, text, { validateStream: false }) : text;

  /** Breaks between words. The first row begins with `first`, and each other with as many spaces. */
  wrap(text: string, first = ''): string[] {
    const indent = stringWidth(first);
    return wrapWords(text, this.width - indent).map(
      (row, at) => (at === 0 ? first : row && ' '.repeat(indent)) + row,
    );
  }

  /** One row, cut short if it must be. */
  fit(text: string, indent = 0): string {
    const [row = '', more] = chop(text.slice(0, 4 * this.width), this.width - indent - 1);
    return more === undefined ? row : `${row}…`;
  }
}

export function wrapWords(text: string, width: number): string[] {
  if (width === Infinity) return text.split('\n');
  return text
    .split('\n')
    .flatMap((line) =>
      stringWidth(line) <= width ? line : wrapAnsi(line, Math.max(10, width), { hard: true }).split('\n'),
    );
}

/** Breaks a line with no colours wherever a row is full, and loses no space. */
export function chop(line: string, width: number): string[] {
  const rows = [''];
  let used = 0;
  for (const character of line.replaceAll('\t', '    ')) {
    const size = character < '\u0300' ? 1 : stringWidth(character);
    if (used + size > width) [used, rows[rows.length]] = [0, ''];
    used += size;
    rows[rows.length - 1] += character;
  }
  return rows;
}

/** What somebody else wrote, with nothing left that could move the cursor or turn the reading around. */
export function harmless(text: string): string {
  return stripControls(text.replace(/\r\n?|[\u2028\u2029]/g, '\n'))
    .replace(/[\u200e\u200f\u061c]/g, '')
    .replaceAll('\t', '    ');
}
