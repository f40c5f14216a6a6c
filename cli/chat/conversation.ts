// A thread with one agent: its turns are sent at once, and shown one after the other.
import type { QuestionStatus } from '../../shared/contract/schemas/questions.js';
import { TmError, messageOf } from '../../shared/contract/errors.js';
import { limits } from '../../shared/contract/limits.js';
import type { Message } from '../../shared/contract/schemas/messages.js';
import type { Room } from '../../shared/contract/schemas/rooms.js';
import { byteLength } from '../../shared/text/text.js';
import type { Context } from '../framework/context.js';
import { describeState } from '../output/questions.js';
import { followTurn } from './follow-turn.js';
import type { Prompts } from './prompts.js';
import type { ChatView } from './view.js';

const messagesRecalled = 20;

export class Conversation {
  /** Those that have been sent and have yet to end. The first is on the screen. */
  readonly #turns: Message[] = [];
  /** The ids of the thread's messages, each with the time of its answer once that is known. */
  #thread = new Map<string, string | undefined>();
  #last?: string;
  #showing = Promise.resolve();
  #sending?: AbortController;
  readonly #leaving = new AbortController();

  constructor(
    private readonly context: Context,
    private readonly room: Room,
    private readonly view: ChatView,
    private readonly prompts: Prompts,
  ) {}

  get isBusy(): boolean {
    return this.#turns.length > 0;
  }

  get hasBegun(): boolean {
    return this.#last !== undefined;
  }

  /** Resolves when every turn so far has ended. */
  get settled(): Promise<void> {
    return this.#showing;
  }

  /** Shows the end of the thread, and takes up the questions that have no answer there. */
  async resume({ messageId, sender: me }: Message): Promise<void> {
    const paging = { tail: true, limit: messagesRecalled, maxBytes: limits.threadMaxBytes };
    const { messages } = await this.context.client.getThread(this.room.id, messageId, paging);
    const answered = new Set(
      messages.flatMap(({ attention, replyTo }) => (attention?.kind === 'response' ? replyTo : [])),
    );
    const isMine = ({ sender, attention }: Message) => sender.id === me.id && attention?.kind === 'question';
    const lastAnswered = messages.findLastIndex(
      (message) => isMine(message) && answered.has(message.messageId),
    );
    const open = messages.filter((message, at) => at > lastAnswered && isMine(message));
    this.#last = messageId;
    if (messages[0]?.replyTo)
      this.view.remark(`For what came before: ${this.context.tm} thread ${this.room.id} ${messageId}`);
    for (const message of messages) {
      this.#thread.set(message.messageId, answered.has(message.messageId) ? 'earlier' : undefined);
      // A request that still waits is shown when its turn is taken up.
      const isAsked = open.some((turn) => turn.messageId === message.payload.request?.about);
      if (open.includes(message) || (isAsked && !answered.has(message.messageId))) continue;
      this.view.message(message, message.sender.id === me.id);
      if (isMine(message) && !answered.has(message.messageId))
        this.view.remark(`No answer: ${describeState(await this.context.client.status(message.messageId))}`);
    }
    for (const message of open) this.#take(message);
  }

  async send(typed: string, attached: string[]): Promise<void> {
    const isLong = byteLength(typed) > limits.textBytes;
    const files = [...attached, ...(isLong ? [{ name: 'pasted.txt', data: Buffer.from(typed) }] : [])];
    const { signal } = (this.#sending = new AbortController());
    const message = await this.context.client
      .send(this.room.id, isLong ? 'See pasted.txt.' : typed, {
        kind: 'question',
        replyTo: this.#last,
        files: files.length > 0 ? files : undefined,
        chain: process.env.TM_CHAIN || undefined,
        signal,
      })
      .catch((error: unknown) => {
        throw signal.aborted
          ? new TmError('usage', 'Sending was stopped before the server confirmed it.')
          : error;
      })
      .finally(() => (this.#sending = undefined));
    this.#last = message.messageId;
    this.#thread.set(message.messageId, undefined);
    if (this.isBusy) this.view.queued(message);
    this.#take(message);
  }

  /** Whether there was a send to stop. */
  stopSending(): boolean {
    this.#sending?.abort();
    return this.#sending !== undefined;
  }

  beginAnew(): void {
    this.#last = undefined;
  }

  async cancel(): Promise<void> {
    if (this.#turns[0]) await this.context.client.cancel(this.#turns[0].messageId);
  }

  /** Shows what else comes into the thread, such as word from a command that has ended since. */
  async watch(meId: string): Promise<void> {
    for await (const message of this.context.client.watch({ signal: this.#leaving.signal })) {
      const { messageId, replyTo = '', attention, payload, sender, createdAt } = message;
      if (!this.#thread.has(replyTo) || this.#thread.has(messageId)) continue;
      this.#thread.set(messageId, undefined);
      // A turn shows its own answer, whose parts all have one time.
      if (attention?.kind === 'response' && !this.#thread.get(replyTo)) this.#thread.set(replyTo, createdAt);
      const isAnswer = attention?.kind === 'response' && this.#thread.get(replyTo) === createdAt;
      if (sender.id !== meId && !isAnswer && !payload.request) this.view.message(message, false);
    }
  }

  async leave(): Promise<void> {
    this.#leaving.abort();
    await this.#showing;
  }

  #take(message: Message): void {
    this.#turns.push(message);
    this.#showing = this.#showing.then(async () => {
      try {
        if (!this.#leaving.signal.aborted) await this.#show(message);
      } catch (error) {
        if (!this.#leaving.signal.aborted) this.view.fault(messageOf(error));
      }
      this.#turns.shift();
    });
  }

  async #show(question: Message): Promise<void> {
    const { view, prompts } = this;
    const { client } = this.context;
    view.message(question, true);
    const remark = () =>
      this.#turns.length > 1 ? `${this.#turns.length - 1} more to come` : 'Ctrl-C cancels';
    const following = {
      client,
      screen: view.screen,
      prompts,
      remark,
      timeoutMs: Infinity,
      signal: this.#leaving.signal,
    };
    const status = await followTurn(question.messageId, following);
    await view.outcome(status, await this.#timeTaken(question, status));
  }

  /** By the server's clock, so that it is right for an answer that came long ago. */
  async #timeTaken(question: Message, { replyMessageId }: QuestionStatus): Promise<number | undefined> {
    const reply =
      replyMessageId &&
      (await this.context.client.getMessage(this.room.id, replyMessageId).catch(() => undefined));
    return reply ? Date.parse(reply.createdAt) - Date.parse(question.createdAt) : undefined;
  }
}
