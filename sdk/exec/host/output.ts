import { execLimits } from '../../config/exec-limits.js';
import type { Captured, LogPage } from '../results.js';
import { join, sliceFrom, TailBuffer } from './tail-buffer.js';

export interface OutputCaps {
  maxOutputChars: number;
  pendingMaxOutputChars: number;
}

type Stream = 'stdout' | 'stderr';

function countLineFeeds(text: string): number {
  let count = 0;
  for (let index = 0; index < text.length; index += 1) if (text.charCodeAt(index) === 10) count += 1;
  return count;
}

const captured = (output: string, dropped: number): Captured => ({ output, ...(dropped > 0 && { dropped }) });

/** A session's output in bounded memory: its end for `log`, and what `poll` has yet to return. */
export class Output {
  readonly #kept: TailBuffer;
  #unpolled: Partial<Record<Stream, TailBuffer>> = {};
  #reads = 0;
  #lineFeeds = 0;
  #isInLine = false;

  constructor(private readonly caps: OutputCaps) {
    this.#kept = new TailBuffer(caps.maxOutputChars);
  }

  append(stream: Stream, text: string): void {
    this.#reads += 1;
    this.#lineFeeds += countLineFeeds(text);
    if (text !== '') this.#isInLine = !text.endsWith('\n');
    this.#kept.push(text);
    (this.#unpolled[stream] ??= new TailBuffer(this.caps.pendingMaxOutputChars)).push(text, this.#reads);
  }

  get isEmpty(): boolean {
    return this.#reads === 0;
  }

  get hasUnpolled(): boolean {
    return Object.keys(this.#unpolled).length > 0;
  }

  /** Both streams since the last poll, in the order in which they were read. */
  poll(): Captured {
    const buffers = Object.values(this.#unpolled);
    this.#unpolled = {};
    const pieces = buffers.flatMap((buffer) => buffer.pieces).sort((a, b) => a.order - b.order);
    return captured(
      join(pieces),
      buffers.reduce((sum, { dropped }) => sum + dropped, 0),
    );
  }

  all(): Captured {
    return captured(join(this.#kept.pieces), this.#kept.dropped);
  }

  tail(chars: number): string {
    const { output } = this.all();
    return sliceFrom(output, output.length - chars);
  }

  /** Lines are numbered from the command's start, so that dropping old ones moves none. */
  page({ offset, limit }: { offset?: number; limit?: number }): LogPage {
    const { output, dropped = 0 } = this.all();
    const lines = output.match(/[^\n]*\n|[^\n]+/g) ?? [];
    const firstKept = this.#lineFeeds - countLineFeeds(output);
    const totalLines = this.#lineFeeds + Number(this.#isInLine);

    const wanted = offset ?? Math.max(0, totalLines - (limit ?? execLimits.logLines));
    const start = Math.max(wanted, firstKept);
    const end = Math.max(start, Math.min(totalLines, wanted + (limit ?? Infinity)));
    const hints = [
      dropped > 0 &&
        wanted <= firstKept &&
        `Earlier output was dropped; what is kept starts in line ${firstKept}.`,
      offset === undefined &&
        start > firstKept &&
        `These are the last ${end - start} of ${totalLines} lines. For others pass offset (from ${firstKept}) and limit.`,
      end < totalLines && `For more pass offset ${end}.`,
    ].filter(Boolean);
    return {
      ...captured(lines.slice(start - firstKept, end - firstKept).join(''), dropped),
      offset: start,
      totalLines,
      ...(hints.length > 0 && { hint: hints.join(' ') }),
    };
  }
}
