// The work on one question, short enough for one message.
import type { ProgressEntry } from '../../../../sdk/client/progress.js';
import { isOpen } from '../../../../sdk/client/wait.js';
import type { QuestionStatus } from '../../../../shared/contract/schemas/questions.js';
import { counted, quote } from '../../../../shared/text/text.js';
import { describeCost } from '../../../../shared/words/cost.js';
import { describeState } from '../../../output/questions.js';
import { type Rich, inert, rich } from '../text/rich.js';

const linesShown = 8;
const lineBytes = 120;
const textLength = 500;

interface Line {
  mark: '…' | '✓' | '✗' | '·';
  words: string;
  id?: string;
}

export class Digest {
  readonly #lines: Line[] = [];
  #earlier = 0;
  #text = '';

  constructor(private readonly agent: string) {}

  add(entry: ProgressEntry): void {
    if (entry.type === 'text') this.#text = (this.#text + entry.text).slice(-textLength - 1);
    else if (entry.type === 'note') this.#push({ mark: '·', words: entry.text });
    else if (entry.type === 'attempt' && entry.attempt > 1)
      this.#push({ mark: '·', words: `Attempt ${entry.attempt}` });
    if (entry.type !== 'step') return;
    const { id = entry.title, phase, title = 'A step', failed } = entry;
    const mark = phase === 'start' ? '…' : failed ? '✗' : '✓';
    const begun = phase === 'end' && this.#lines.findLast((line) => line.mark === '…' && line.id === id);
    if (begun) begun.mark = mark;
    else if (phase === 'start' || entry.id === undefined) this.#push({ mark, words: title, id });
  }

  /** Once the question has ended its text is left out, since the answer has it. */
  show(status: QuestionStatus): Rich {
    const { state, chain } = status;
    const cost = chain?.costUsd ? ` · ${describeCost(chain.costUsd, chain.unpriced)}` : '';
    const doing = state === 'running' ? 'working' : isOpen(status) ? describeState(status) : state + cost;
    const text = this.#text.length > textLength ? `…${this.#text.slice(1)}` : this.#text;
    return rich(
      inert(this.agent, { bold: true }),
      inert(` · ${quote(doing, 1000)}`),
      this.#earlier > 0 ? `\n(${counted(this.#earlier, 'line')} before)` : '',
      this.#lines.map(({ mark, words }) => [`\n${mark} `, inert(words)]),
      isOpen(status) ? ['\n\n', inert(text.trim(), { italic: true })] : '',
    );
  }

  #push(line: Line): void {
    this.#text = '';
    this.#lines.push({ ...line, words: quote(line.words, lineBytes) });
    if (this.#lines.length > linesShown) this.#earlier += this.#lines.splice(0, 1).length;
  }
}
