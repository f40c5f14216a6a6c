// Sends one attempt's progress in batches. Whatever goes wrong, the job hears nothing of it.
import { setTimeout as sleep } from 'node:timers/promises';
import { Bell } from '../../../shared/async/bell.js';
import type { Input } from '../../../shared/contract/endpoints.js';
import { limits } from '../../../shared/contract/limits.js';
import { type ProgressEvent, progressRowBytes } from '../../../shared/contract/schemas/progress.js';
import { retryPassingFaults } from '../../connection/retry.js';
import { isDropped, toEvents } from './events.js';

type Batch = Omit<Input<'jobs.progress'>, 'runtimeId' | 'lease'>;

/** Between two batches: little while a person could read them, and more in a flood or late in a long run. */
const gapMs = { least: 40, forEachEvent: 4, forEachBatch: 0.1, most: 250, whenFull: 1000 };
/** Streamed text may take this much of an attempt's room. The rest is kept for steps, which no reply repeats. */
const textShare = limits.progressBytes / 2;
/** How long the finish waits for the last events, which the server would refuse after it. */
const lastBatchWithinMs = 1000;

export class ProgressSender {
  #events: ProgressEvent[] = [];
  #bytes = 0;
  #textBytes = 0;
  #dropped = 0;
  #batches = 0;
  /** The server stores no more of this attempt, and only counts. */
  #full = false;
  /** The next batch has no more room. */
  #brimming = false;
  #inFault = false;
  #toldOfBadEvent = false;
  #closing = false;
  #sending?: Promise<void>;
  readonly #hurry = new Bell();
  readonly #over = new AbortController();

  constructor(private readonly send: (batch: Batch, signal: AbortSignal) => Promise<{ full: boolean }>) {}

  readonly add = (given: unknown): void => {
    if (this.#closing || this.#over.signal.aborted) return;
    if (isDropped(given)) this.#dropped += given.count;
    else if (this.#full || this.#brimming) this.#dropped += 1;
    else this.#take(given);
    this.#sending ??= this.#drain();
  };

  async close(): Promise<void> {
    this.#closing = true;
    if (!this.#sending) return;
    this.#hurry.ring();
    const timeUp = sleep(lastBatchWithinMs, undefined, { signal: this.#over.signal }).catch(() => {});
    if (!this.#inFault) await Promise.race([this.#sending, timeUp]);
    this.#over.abort();
  }

  #take(given: unknown): void {
    const events = toEvents(given);
    if (Array.isArray(events)) return events.forEach((event) => this.#keep(event));
    this.#dropped += 1;
    if (!this.#toldOfBadEvent) this.#take(`An event of the handler's was left out: ${events.fault}`);
    this.#toldOfBadEvent = true;
  }

  #keep(event: ProgressEvent): void {
    const bytes = Buffer.byteLength(JSON.stringify(event));
    if (event.type === 'text') {
      if (this.#textBytes > textShare) return void (this.#dropped += 1);
      this.#textBytes += bytes + (this.#events.length === 0 ? progressRowBytes : 0);
    }
    this.#bytes += bytes;
    this.#brimming ||=
      this.#bytes > limits.progressBatchBytes || this.#events.length >= limits.progressBatchEvents;
    if (this.#brimming) this.#dropped += 1;
    else this.#events.push(event);
  }

  async #drain(): Promise<void> {
    const { signal } = this.#over;
    // What the handler gives in one go leaves together.
    await Promise.resolve();
    try {
      while (this.#events.length + this.#dropped > 0) {
        const batch = { batch: ++this.#batches, events: this.#events, dropped: this.#dropped };
        [this.#events, this.#bytes, this.#dropped, this.#brimming] = [[], 0, 0, false];
        const onFault = () => void (this.#closing ? this.#over.abort() : (this.#inFault = true));
        const { full } = await retryPassingFaults(() => this.send(batch, signal), { signal, onFault });
        [this.#full, this.#inFault] = [full, false];
        const more = gapMs.forEachEvent * batch.events.length + gapMs.forEachBatch * batch.batch;
        const gap = Math.min(gapMs.least + more, gapMs.most);
        if (!this.#closing) await this.#hurry.wait(full ? gapMs.whenFull : gap, signal);
      }
    } catch {
      // The lease is lost, or the server is of a release that knows no progress.
      this.#over.abort();
    }
    this.#sending = undefined;
  }
}
