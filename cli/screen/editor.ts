// `node:readline` does the editing and the history. It writes nowhere: the screen draws its line.
import { type Interface, createInterface } from 'node:readline';
import { PassThrough, Writable } from 'node:stream';
import type { ReadStream } from 'node:tty';
import { createPastes } from './pastes.js';
import type { Screen } from './screen.js';

export interface EditorOptions {
  /** Oldest first. */
  history?: string[];
  onLine: (text: string) => void;
  onInterrupt: () => void;
  /** Ctrl-D, or the terminal has gone. */
  onEnd: () => void;
  onChange?: () => void;
}

export class Editor {
  readonly #lines: Interface;
  readonly #pastes = createPastes();
  readonly #keys = Object.assign(new PassThrough(), { setRawMode: (raw: boolean) => this.#hold(raw) });
  #prompt = '';
  #isClosed = false;

  constructor(
    private readonly input: ReadStream,
    private readonly screen: Screen,
    private readonly options: EditorOptions,
  ) {
    const history = (options.history ?? []).map(this.#pastes.fold).reverse();
    const output = new Writable({ write: (_chunk, _encoding, done) => done() });
    this.#lines = createInterface({ input: this.#keys, output, terminal: true, history, historySize: 500 })
      .on('line', (line) => options.onLine(this.#pastes.unfold(line)))
      .on('SIGINT', options.onInterrupt)
      .on('SIGCONT', () => {
        this.#lines.resume();
        screen.beginAgain();
      })
      .on('close', () => this.#isClosed || options.onEnd());
    this.#keys.on('keypress', () => {
      this.#show();
      options.onChange?.();
    });
    input
      .setEncoding('utf8')
      .on('data', this.#hear)
      .on('end', options.onEnd)
      .on('error', options.onEnd)
      .resume();
  }

  get isEmpty(): boolean {
    return this.#lines.line === '';
  }

  set prompt(prompt: string) {
    this.#prompt = prompt;
    this.#show();
  }

  replaceLine(text: string): void {
    if (this.#isClosed) return;
    this.#lines.write(null, { ctrl: true, name: 'e' });
    this.#lines.write(null, { ctrl: true, name: 'u' });
    this.#lines.write(this.#pastes.fold(text));
    this.#show();
  }

  close(): void {
    this.#isClosed = true;
    this.#lines.close();
    this.input.off('data', this.#hear).off('end', this.options.onEnd).pause();
    this.screen.setInput();
  }

  readonly #hear = (chunk: string): void => void this.#keys.write(this.#pastes.keysOf(chunk));

  #show(): void {
    if (!this.#isClosed)
      this.screen.setInput({ prompt: this.#prompt, text: this.#lines.line, cursor: this.#lines.cursor });
  }

  /** Takes the terminal, with pastes marked, or gives it back. */
  #hold(raw: boolean): void {
    this.input.setRawMode(raw);
    this.screen.markPastes(raw);
  }
}
