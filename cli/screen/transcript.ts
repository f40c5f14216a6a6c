// Progress as lines on a screen.
import type { ProgressEntry } from '../../sdk/client/progress.js';
import { counted, quote } from '../../shared/text/text.js';
import { localTime, named } from '../output/format.js';
import { indentedMarkdown } from './markdown.js';
import type { Screen } from './screen.js';
import { harmless } from './style.js';

type Step = Extract<ProgressEntry, { type: 'step' }>;

const outputRows = 3;
/** Of text that is still coming, only so much can be on the screen. */
const liveChars = 3000;

export class Transcript {
  #text = '';
  #attempt?: string;
  #agents = new Set<string>();
  #lastStep?: string;
  #dropped = 0;

  /** A `record` is read afterwards: it has headings, whole outputs, and the text as it was written. */
  constructor(
    private readonly screen: Screen,
    private readonly kind: 'live' | 'record',
  ) {}

  /** The text that has yet to be printed, as rows for the part of the screen that changes. */
  get unfinished(): string[] {
    const text = this.#text.slice(-liveChars).trim();
    return text === '' ? [] : this.#rowsOf(text);
  }

  add(entry: ProgressEntry): void {
    const { paint } = this.screen.style;
    const attempt = [entry.runtimeId, entry.messageId, entry.step, entry.attempt].join();
    if (attempt !== this.#attempt) this.#turnTo(entry);
    this.#attempt = attempt;
    if (entry.type === 'text') return this.#say(entry.text);
    if (entry.type === 'dropped') return void (this.#dropped = entry.count);
    if (entry.type === 'attempt') return;
    this.#printText();
    if (entry.type === 'step') return this.#step(entry);
    this.screen.print(this.screen.style.wrap(harmless(entry.text), '· ').map((row) => paint('dim', row)));
    this.#lastStep = undefined;
  }

  /** With `isAnswered`, the last text is not printed: the answer is about to take its place. */
  end(isAnswered = false): void {
    if (isAnswered && this.#holdsText) this.#text = '';
    this.#printText();
    if (this.#dropped > 0)
      this.screen.print(
        this.screen.style.paint('dim', `· ${counted(this.#dropped, 'event')} of progress could not be kept`),
      );
    this.#dropped = 0;
  }

  get #holdsText(): boolean {
    return this.kind === 'live' && this.screen.style.isTerminal;
  }

  #turnTo(entry: ProgressEntry): void {
    const { style } = this.screen;
    this.end();
    this.#agents.add(entry.agent.id);
    const again = entry.attempt > 1 && `attempt ${entry.attempt}`;
    const parts =
      this.kind === 'record'
        ? [
            localTime(entry.at, { seconds: true }),
            quote(entry.agent.name),
            entry.step > 1 && `step ${entry.step}`,
            again,
            entry.messageId,
          ]
        : [this.#agents.size > 1 && quote(entry.agent.name), again];
    const heading = parts.filter(Boolean).join('  ');
    if (heading) this.screen.print('', style.wrap(style.paint('bold', heading), '── '));
    if (this.kind === 'record' && entry.type === 'attempt')
      this.screen.print(
        style.wrap(
          [named(entry.from), entry.text]
            .filter(Boolean)
            .map((part) => quote(part))
            .join(': '),
          '> ',
        ),
        '',
      );
  }

  #say(piece: string): void {
    this.#text += piece;
    this.#lastStep = undefined;
    if (this.#holdsText || !piece.includes('\n')) return this.screen.redraw();
    const end = this.#text.lastIndexOf('\n');
    this.screen.print(this.#rowsOf(this.#text.slice(0, end)));
    this.#text = this.#text.slice(end + 1);
  }

  #rowsOf(text: string): string[] {
    const { style } = this.screen;
    return this.#holdsText
      ? indentedMarkdown(text, style)
      : style.wrap(harmless(text), '  ').map((row) => row.trimEnd());
  }

  #printText(): void {
    if (this.#text.trim() !== '')
      this.screen.print(this.#holdsText ? [''] : [], this.#rowsOf(this.#text.trimEnd()), '');
    this.#text = '';
  }

  #step({ id, phase, title, detail, output, failed }: Step): void {
    const { style } = this.screen;
    const key = id ?? title ?? '';
    const name = style.fit(quote(harmless(title ?? 'A step')), 2);
    const ending = [output ?? [], failed ? '(it failed)' : []].flat().join('\n');
    if (phase === 'start') this.screen.print(`${style.paint('cyan', '●')} ${name}`);
    else if (key !== this.#lastStep && title !== undefined && (ending !== '' || id === undefined))
      this.screen.print(`${style.paint('cyan', '○')} ${name}`);
    const body = [this.kind === 'record' && detail, ending].filter(Boolean).join('\n');
    if (phase === 'start' || body !== '') this.#lastStep = key;
    if (body === '') return;
    const all = harmless(body).trimEnd().split('\n');
    const hidden = this.kind === 'record' || all.length <= outputRows + 1 ? 0 : all.length - outputRows;
    const kept = [...(hidden > 0 ? [`… ${counted(hidden, 'line')} before`] : []), ...all.slice(hidden)];
    const rows = kept.flatMap((line) =>
      this.kind === 'record' ? style.wrap(line, '    ') : `    ${style.fit(line, 4)}`,
    );
    this.screen.print(rows.map((row) => style.paint(failed ? 'red' : 'dim', row)));
  }
}
