import stringWidth from 'string-width';
import { msUntil } from '../../shared/async/time.js';
import { Style, chop } from './style.js';

export interface InputLine {
  prompt: string;
  text: string;
  cursor: number;
}

const frameMs = 16;

/** Lines that stay, and below them on a terminal a part that is drawn again and again. */
export class Screen {
  readonly style: Style;
  #printed = '';
  #live: () => string[] = () => [];
  #input?: InputLine;
  /** The widths of the rows that are drawn above the cursor's own. */
  #above: number[] = [];
  #endsBlank = true;
  #drawnAt = 0;
  #due?: NodeJS.Timeout;

  constructor(private readonly stream: NodeJS.WriteStream) {
    this.style = new Style(stream);
    if (this.style.isTerminal) stream.on('resize', this.redraw);
  }

  print(...lines: (string | string[])[]): void {
    for (const line of lines.flat()) {
      // One empty line is enough between any two things.
      if (line !== '' || !this.#endsBlank) this.#printed += `${line}\n`;
      this.#endsBlank = line === '';
    }
    this.redraw();
  }

  /** Each row that it gives must fit the width. */
  setLive(rows: () => string[]): void {
    this.#live = rows;
    this.redraw();
  }

  setInput(input?: InputLine): void {
    this.#input = input;
    this.redraw();
  }

  /** Has the terminal tell a paste from typing. */
  markPastes(isOn: boolean): void {
    this.stream.write(`\u001b[?2004${isOn ? 'h' : 'l'}`);
  }

  /** Many changes in a moment are drawn once. */
  readonly redraw = (): void => {
    this.#due ??= setTimeout(this.flush, msUntil(this.#drawnAt + frameMs));
  };

  readonly flush = (): void => {
    clearTimeout(this.#due);
    const text = this.style.isTerminal ? this.#erase() + this.#printed + this.#draw() : this.#printed;
    [this.#printed, this.#due, this.#drawnAt] = ['', undefined, performance.now()];
    if (text !== '') this.stream.write(text);
  };

  /** After a stop, the shell has written below what was drawn. */
  beginAgain(): void {
    this.#above = [];
    this.redraw();
  }

  /** Leaves only the lines that stay. */
  close(): void {
    [this.#live, this.#input] = [() => [], undefined];
    this.flush();
    this.stream.off('resize', this.redraw);
  }

  /** A terminal that was made narrower has broken the rows again. */
  #erase(): string {
    const columns = this.stream.columns || 80;
    const rows = this.#above.reduce((sum, width) => sum + Math.max(1, Math.ceil(width / columns)), 0);
    return `\r${rows > 0 ? `\u001b[${rows}A` : ''}\u001b[J`;
  }

  /** No more than the terminal holds, since what has scrolled away cannot be erased. */
  #draw(): string {
    const height = Math.max(2, (this.stream.rows || 24) - 1);
    const { rows: input, row, column } = this.#layOutInput(height - 1);
    const live = this.#live().slice(-(height - input.length));
    const rows = [
      ...(live.length > 0 || this.#input ? (this.#endsBlank ? [] : ['']) : []),
      ...live,
      ...input,
    ];
    const below = input.length - 1 - row;
    this.#above = rows.slice(0, rows.length - 1 - below).map((shown) => stringWidth(shown));
    return `${rows.join('\n')}${below > 0 ? `\u001b[${below}A` : ''}\r${column > 0 ? `\u001b[${column}C` : ''}`;
  }

  #layOutInput(height: number): { rows: string[]; row: number; column: number } {
    if (!this.#input) return { rows: [''], row: 0, column: 0 };
    const { prompt, text, cursor } = this.#input;
    const [before, all] = [text.slice(0, cursor), text].map((part) =>
      chop(prompt + part, this.style.width),
    ) as [string[], string[]];
    all[0] = this.style.paint('bold', all[0]?.slice(0, prompt.length) ?? '') + all[0]?.slice(prompt.length);
    const first = Math.max(0, before.length - height);
    return {
      rows: all.slice(first, first + height),
      row: before.length - 1 - first,
      column: stringWidth(before.at(-1) ?? ''),
    };
  }
}
