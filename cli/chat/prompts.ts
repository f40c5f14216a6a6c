// The requests that wait for this person, shown one at a time and answered in place.
import type { TerminalMessage } from '../../sdk/client/terminal-message.js';
import type { CallOptions } from '../../sdk/connection/connection.js';
import { hasCode, messageOf } from '../../shared/contract/errors.js';
import { limits } from '../../shared/contract/limits.js';
import type { PersonRequest } from '../../shared/contract/schemas/requests.js';
import { describeRequestEnd } from '../output/requests.js';
import { requestCard } from '../screen/request-card.js';
import type { Screen } from '../screen/screen.js';
import { harmless } from '../screen/style.js';

/** Where answers are typed. */
export interface Keyboard {
  /** False while a line is half typed, which must not become the answer to something that it never saw. */
  isFree(): boolean;
  /** Throws away whatever has been typed. With no prompt, the request is gone. */
  offer(prompt?: string): void;
}

/** Keys that come this soon after a request were meant for something else, such as the request before it. */
const unreadMs = 500;

export class Prompts {
  /** The one on the screen. A typed line answers this and no other. */
  shown?: PersonRequest;
  waiting?: PersonRequest;
  /** Called when `shown` has gone. */
  onClear?: () => void;
  #answering?: Promise<void>;
  #unread?: NodeJS.Timeout;

  constructor(
    private readonly client: TerminalMessage,
    private readonly screen: Screen,
    private readonly tm: string,
    private readonly keyboard?: Keyboard,
  ) {}

  /** Until the signal fires. A fault here loses nothing, since `tm approvals` has the same requests. */
  async follow(about: string, signal: AbortSignal): Promise<void> {
    try {
      for (;;) await this.#hear({ about, waitMs: limits.longPollMs }, { signal, retries: Infinity });
    } catch {
      this.waiting = undefined;
      await this.#takeDown();
    }
  }

  /** Until none waits. */
  async workOff(): Promise<void> {
    await this.#hear({});
    while (this.waiting) await this.#hear({ waitMs: limits.longPollMs }, { retries: Infinity });
  }

  async #hear(
    wanted: { about?: string; waitMs?: number },
    options?: CallOptions & { retries: number },
  ): Promise<void> {
    const input = { ...wanted, first: this.waiting?.messageId, limit: 1 };
    [this.waiting] = await this.client.connection.call('requests.list', input, options);
    if (this.shown?.messageId !== this.waiting?.messageId) await this.#takeDown();
    this.showNext();
  }

  readonly showNext = (): void => {
    const { waiting, keyboard, screen } = this;
    if (!waiting || this.shown || keyboard?.isFree() === false) return screen.redraw();
    this.shown = waiting;
    screen.print('', requestCard(waiting, screen.style, { numbered: keyboard !== undefined }));
    if (!keyboard)
      return screen.print(
        `To answer: ${this.tm} answer ${waiting.messageId} ${waiting.allowText ? 'TEXT' : 'CHOICE'}`,
      );
    keyboard.offer('');
    this.#unread = setTimeout(() => {
      this.#unread = undefined;
      keyboard.offer(waiting.action ? 'allow, always or deny? ' : 'Your answer: ');
    }, unreadMs);
  };

  answer(typed: string): void {
    const { shown, screen } = this;
    if (!shown || this.#unread || this.#answering || typed.trim() === '') return;
    const given = { text: spelledOut(typed, shown), chain: process.env.TM_CHAIN || undefined };
    this.#answering = this.client.requests
      .answer(shown.messageId, given)
      .then(
        () => undefined,
        (error: unknown) => {
          if (!hasCode(error, 'request_ended'))
            screen.print(screen.style.wrap(harmless(messageOf(error)), '! '));
        },
      )
      .finally(() => (this.#answering = undefined));
  }

  async #takeDown(): Promise<void> {
    const { shown, screen } = this;
    if (!shown) return;
    clearTimeout(this.#unread);
    await this.#answering;
    const ended = await this.client.requests
      .get(shown.messageId, { signal: AbortSignal.timeout(1000) })
      .catch(() => shown);
    if (ended.state !== 'waiting')
      screen.print(screen.style.wrap(harmless(describeRequestEnd(ended)), '→ '), '');
    this.shown = undefined;
    this.keyboard?.offer();
    this.onClear?.();
  }
}

/** A choice may be given by its number on the screen. */
function spelledOut(typed: string, { choices, action }: PersonRequest): string {
  const [, number, words = ''] = (action ? /^\s*(\d)(\s.*)?$/s : /^\s*(\d+)\s*$/).exec(typed) ?? [];
  const choice = choices.includes(typed.trim()) ? undefined : choices[Number(number) - 1];
  return choice === undefined ? typed : choice + words;
}
