// Follows the feed, and moves its position only past what has been delivered.
import { setTimeout as sleep } from 'node:timers/promises';
import type { TerminalMessage } from '../../../sdk/client/terminal-message.js';
import { retryPassingFaults } from '../../../sdk/connection/retry.js';
import { isPassingFault } from '../../../shared/contract/errors.js';
import type { FeedEntry } from '../../../shared/contract/schemas/readers.js';
import { describeSpan } from '../../output/format.js';
import { linkBase } from '../../output/links.js';
import { type Notification, isWanted, toNotification, toSummary } from './notification.js';
import { NotDelivered, post } from './post.js';
import type { NotifySettings } from './settings.js';

export interface NotifierEvent {
  event: 'ready' | 'notified' | 'failing';
  /** It holds no word of any message. */
  text: string;
  [field: string]: unknown;
}

/** A person gets at most `most` in `withinMs`. What comes faster is gathered into a summary. */
const pace = { most: 5, withinMs: 5000 };
const triesThatLast = 3;

export const retryDelayMs = (failures: number) => Math.min(1000 * 2 ** (failures - 1), 300_000);

export class Notifier {
  #base = '';
  #failures = 0;
  #hasReportedFault = false;
  #sentAt: number[] = [];
  /** The questions whose dead letters have been told. Their failure is the same news. */
  readonly #givenUp = new Set<unknown>();

  constructor(
    private readonly client: TerminalMessage,
    private readonly settings: NotifySettings,
    private readonly signal: AbortSignal,
    private readonly tell: (event: NotifierEvent) => void,
  ) {}

  /** Resolves when the signal has fired. */
  async run(): Promise<void> {
    const { client, signal } = this;
    const { name, url } = this.settings;
    try {
      const start = () => Promise.all([client.readers.open(name, { signal }), linkBase(client)]);
      const [reader, base] = await retryPassingFaults(start, { signal });
      [this.#base, this.#hasReportedFault] = [base.url, reader.fault !== undefined];
      this.tell({ event: 'ready', name, text: `notifying ${url.host}` });
      // After any wait the feed is read again: more may have come, and a text may have been erased.
      for await (const entries of client.readers.follow(name, { signal })) {
        const waitMs = await this.#pass(entries).catch((error: unknown) => this.#fail(error));
        if (waitMs) await sleep(waitMs, undefined, { signal });
      }
    } catch (error) {
      if (!signal.aborted) throw error;
    }
  }

  /** Resolves to how long the rest must wait, if there is a rest. */
  async #pass(entries: FeedEntry[]): Promise<number | undefined> {
    const { service, withText } = this.settings;
    const wanted = entries.filter((entry) => this.#wants(entry));
    const notificationOf = (entry: FeedEntry) => toNotification(entry, this.#base, withText);
    // A program wants each event under its own id, however many there are.
    const room = service === 'webhook' ? Infinity : this.#roomNow();
    if (wanted.length > 0 && room === 0)
      return Math.max(1, Math.min(...this.#sentAt) + pace.withinMs - performance.now());
    let passed = 0;
    if (wanted.length > room) await this.#send(toSummary(wanted.map(notificationOf), this.#base));
    else {
      for (const entry of wanted) {
        await this.#send(notificationOf(entry));
        await this.#advance(entries.slice(passed, (passed = entries.indexOf(entry) + 1)));
      }
    }
    if (passed < entries.length) await this.#advance(entries.slice(passed));
    return undefined;
  }

  #wants(entry: FeedEntry): boolean {
    const { kind, message } = entry;
    if (!isWanted(entry, this.settings.on)) return false;
    if (kind === 'dead_letter') this.#givenUp.add(message.payload.messageId);
    // The failure follows its dead letter within moments, so the oldest are of no more use.
    if (this.#givenUp.size > 1000) this.#givenUp.delete(this.#givenUp.values().next().value);
    return (
      kind !== 'failed' ||
      this.settings.service === 'webhook' ||
      !this.#givenUp.has(message.payload.messageId)
    );
  }

  #roomNow(): number {
    this.#sentAt = this.#sentAt.filter((at) => performance.now() - at < pace.withinMs);
    return pace.most - this.#sentAt.length;
  }

  async #send(notification: Notification): Promise<void> {
    const { id, kind } = notification;
    await post(this.settings, notification, this.signal);
    this.#sentAt = [...this.#sentAt, performance.now()].slice(-pace.most);
    this.tell({ event: 'notified', id, kind, text: `sent ${kind} (${id})` });
  }

  async #advance(entries: FeedEntry[]): Promise<void> {
    this.#failures = 0;
    if (this.#hasReportedFault) await this.#report(null);
    await this.client.readers.advance(this.settings.name, entries, { signal: this.signal });
  }

  /** Nothing is ever dropped: a target that refuses is tried until a person has mended it. */
  async #fail(error: unknown): Promise<number> {
    if (!(error instanceof NotDelivered)) throw error;
    const delayMs = Math.max(retryDelayMs(++this.#failures), error.retryAfterMs ?? 0);
    if (error.needsPerson || this.#failures >= triesThatLast || delayMs > 60_000)
      await this.#report(error.message);
    this.tell({
      event: 'failing',
      fault: error.message,
      delayMs,
      text: `${error.message} The next try is in ${describeSpan(delayMs, { whole: true })}.`,
    });
    return delayMs;
  }

  async #report(fault: string | null): Promise<void> {
    try {
      await this.client.readers.report(this.settings.name, fault, { signal: this.signal });
      this.#hasReportedFault = fault !== null;
    } catch (error) {
      if (!isPassingFault(error)) throw error;
    }
  }
}
