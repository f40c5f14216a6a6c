import pLimit from 'p-limit';
import type { Input } from '../../../../shared/contract/endpoints.js';
import { limits } from '../../../../shared/contract/limits.js';
import type { Message } from '../../../../shared/contract/schemas/messages.js';
import type { Viewer } from '../data/viewer.js';

const pageMessages = 50;
/** Past this, those furthest from the reader leave the page, which so stays quick however long it is open. */
const keptMessages = 300;

const seqBefore = (seq: string, count = 1) => String(BigInt(seq) > count ? BigInt(seq) - BigInt(count) : 0);

/** The unbroken run of a room's messages that is on the page. One read changes it at a time. */
export class Stretch {
  messages?: Message[];
  /** Whether it ends at the room's latest message, and so takes new ones. */
  reachesEnd = false;
  readonly #listeners = new Set<() => void>();
  readonly #inOrder = pLimit(1);

  constructor(
    private readonly viewer: Viewer,
    private readonly room: string,
  ) {}

  get hasOlder(): boolean {
    return (this.messages?.[0]?.seq ?? '1') !== '1';
  }

  onChange(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Makes it hold that message or, with none, the latest. */
  reach(seq?: string): Promise<void> {
    return this.#inOrder(async () => {
      if (seq === undefined ? this.reachesEnd : this.messages?.some((one) => one.seq === seq)) return;
      if (seq === undefined) return this.#openAtEnd();
      const { messages, next } = await this.#read({ after: seqBefore(seq, pageMessages / 2) });
      if (messages.length === 0) await this.#openAtEnd();
      else this.#set(messages, next === null);
    });
  }

  /** Takes what has come. For a reader who is further back nothing leaves: it stops short of the end instead. */
  catchUp(isFollowed: () => boolean): Promise<void> {
    return this.#inOrder(async () => {
      const { messages: held = [], reachesEnd } = this;
      const last = held.at(-1);
      if (!reachesEnd) return;
      if (!last) return this.#openAtEnd();
      const { messages, next } = await this.#read({ after: seqBefore(last.seq), limit: limits.pageItems });
      const [first, ...newer] = messages;
      // A backup was restored, or there was a flood.
      if (first?.messageId !== last.messageId || (next !== null && isFollowed())) return this.#openAtEnd();
      if (newer.length === 0) return;
      if (isFollowed()) this.#set([...held, ...newer].slice(-keptMessages), true);
      else this.#set([...held, ...newer], next === null && held.length < 2 * keptMessages);
    });
  }

  /** Takes the viewer's own message, with no wait for the next read. */
  add(message: Message): void {
    const { messages = [], reachesEnd } = this;
    const isNext = reachesEnd && seqBefore(message.seq) === (messages.at(-1)?.seq ?? '0');
    if (isNext) this.#set([...messages, message], true);
  }

  showOlder(): Promise<void> {
    return this.#inOrder(async () => {
      const { messages } = await this.#read({ tail: true, before: this.messages?.[0]?.seq });
      const all = [...messages, ...(this.messages ?? [])];
      this.#set(all.slice(0, keptMessages), this.reachesEnd && all.length <= keptMessages);
    });
  }

  showNewer(): Promise<void> {
    return this.#inOrder(async () => {
      const { messages: held = [] } = this;
      const { messages, next } = await this.#read({ after: held.at(-1)?.seq });
      this.#set([...held, ...messages].slice(-keptMessages), next === null);
    });
  }

  /** Finds which of them have been erased. */
  readAgain(): Promise<void> {
    return this.#inOrder(async () => {
      const erased = new Map<string, Message>();
      for (const { seq } of (this.messages ?? []).filter((_, index) => index % limits.pageItems === 0)) {
        const { messages } = await this.#read({ after: seqBefore(seq), limit: limits.pageItems });
        for (const one of messages) if (one.payload.erased) erased.set(one.messageId, one);
      }
      if (this.messages)
        this.#set(
          this.messages.map((one) => erased.get(one.messageId) ?? one),
          this.reachesEnd,
        );
    });
  }

  async #openAtEnd(): Promise<void> {
    this.#set((await this.#read({ tail: true })).messages, true);
  }

  #read(paging: Omit<Input<'messages.history'>, 'room'>) {
    return this.viewer.call('messages.history', { room: this.room, limit: pageMessages, ...paging });
  }

  #set(messages: Message[], reachesEnd: boolean): void {
    [this.messages, this.reachesEnd] = [messages, reachesEnd];
    this.#listeners.forEach((listener) => listener());
  }
}
