import { type Socket, io } from 'socket.io-client';
import type { Input, Output } from '../../shared/contract/endpoints.js';
import { type ErrorBody, TmError, isPassingFault } from '../../shared/contract/errors.js';
import type {
  Acknowledgement,
  ClientEvents,
  ServerEvents,
  SocketEndpoint,
} from '../../shared/contract/signals.js';

const answerWithinMs = 30_000;
const connectWithinMs = 4000;
const reconnectAfterMs = 1000;

export type SignalSocket = Socket<ServerEvents, ClientEvents>;

export interface Subscriber {
  /** Tells the server what to push. It runs after every connect. */
  subscribe(socket: SignalSocket): Promise<Acknowledgement>;
  unsubscribe?(socket: SignalSocket): void;
  /** Whether signals now arrive. It is called after every try, so the first call ends the start. */
  onListening(listening: boolean): void;
  /** The socket was open, but nothing came over it any more. `onListening` follows. */
  onSilence?(fault: TmError): void;
  /** The server will never accept this subscription. */
  onRefused(error: TmError): void;
  onSignal(signal: 'wake' | 'check' | 'changed', runtimeId?: string): void;
}

/** One WebSocket for all of a client's workers and watchers, open only while there are any. */
export class SocketLink {
  /** How often a ping or a try to connect has gone unanswered. */
  silences = 0;
  readonly #socket: SignalSocket;
  readonly #subscribers = new Set<Subscriber>();

  constructor(server: string, token: string | undefined, onSilence: () => void) {
    const { origin, pathname } = new URL(server);
    this.#socket = io(origin, {
      path: `${pathname.replace(/\/$/, '')}/socket.io`,
      transports: ['websocket'],
      auth: { token },
      autoConnect: false,
      forceNew: true,
      timeout: connectWithinMs,
      reconnectionDelay: 250,
    });
    const each = (tell: (subscriber: Subscriber) => void) => [...this.#subscribers].forEach(tell);
    this.#socket
      .on('connect', () => each((subscriber) => void this.#subscribe(subscriber)))
      .on('disconnect', (reason) => {
        if (reason === 'ping timeout') {
          this.silences++;
          onSilence();
          const fault = new TmError('server_unreachable', `The socket to ${server} has gone silent.`);
          each((subscriber) => subscriber.onSilence?.(fault));
        }
        this.#onDown();
      })
      .on('connect_error', (error: Error & { data?: ErrorBody }) => {
        if (error.message === 'timeout') this.silences++;
        this.#onDown(error.data);
      })
      .on('refused', (reason) => this.#onDown(reason))
      .on('wake', (runtimeId) => each((subscriber) => subscriber.onSignal('wake', runtimeId)))
      .on('check', (runtimeId) => each((subscriber) => subscriber.onSignal('check', runtimeId)))
      .on('changed', () => each((subscriber) => subscriber.onSignal('changed')));
  }

  /** Returns the function that ends the subscription. */
  add(subscriber: Subscriber): () => void {
    this.#subscribers.add(subscriber);
    if (this.#socket.connected) void this.#subscribe(subscriber);
    else if (!this.#socket.active) this.#socket.connect();
    return () => {
      this.#subscribers.delete(subscriber);
      if (this.#subscribers.size === 0) this.#socket.disconnect();
      else if (this.#socket.connected) subscriber.unsubscribe?.(this.#socket);
    };
  }

  async call<Name extends SocketEndpoint>(name: Name, input: Input<Name>): Promise<Output<Name>> {
    const sent = this.#socket
      .timeout(answerWithinMs)
      .emitWithAck('call', name, input) as Promise<Acknowledgement>;
    return (await valueOf(sent)) as Output<Name>;
  }

  async #subscribe(subscriber: Subscriber): Promise<void> {
    try {
      await valueOf(subscriber.subscribe(this.#socket));
      subscriber.onListening(this.#socket.connected);
    } catch (error) {
      if (!isPassingFault(error)) return subscriber.onRefused(error as TmError);
      subscriber.onListening(false);
      setTimeout(() => {
        if (this.#socket.connected && this.#subscribers.has(subscriber)) void this.#subscribe(subscriber);
      }, reconnectAfterMs).unref();
    }
  }

  #onDown(reason?: ErrorBody): void {
    const error = reason?.error && TmError.fromJSON(reason);
    for (const subscriber of [...this.#subscribers]) {
      if (error && !error.kind.retry) subscriber.onRefused(error);
      else subscriber.onListening(false);
    }
    // socket.io reconnects by itself, except when it was the server that said no or goodbye.
    if (this.#socket.active) return;
    setTimeout(
      () => {
        if (this.#subscribers.size > 0 && !this.#socket.active) this.#socket.connect();
      },
      (error?.retryAfterMs ?? 0) + reconnectAfterMs * (0.5 + Math.random()),
    ).unref();
  }
}

async function valueOf(sent: Promise<Acknowledgement>): Promise<unknown> {
  const answer = await sent.catch((cause: unknown) => {
    throw new TmError('server_unreachable', 'The socket closed before the server answered.', { cause });
  });
  if ('error' in answer) throw TmError.fromJSON(answer);
  return answer.value;
}
