import { Bell } from '../../shared/async/bell.js';
import type { Input, Output } from '../../shared/contract/endpoints.js';
import type { TmError } from '../../shared/contract/errors.js';
import type { ClaimedJob } from '../../shared/contract/schemas/jobs.js';
import type { SocketEndpoint } from '../../shared/contract/signals.js';
import type { Connection } from '../connection/connection.js';
import type { SocketLink } from '../connection/socket-link.js';

const longPollMs = 25_000;
const socketWithinMs = 5000;
/** The server repeats a lost wake signal within seconds; this covers a fault that nobody foresaw. */
const askAnywayMs = 300_000;

/** A worker's line to its runtime: the socket while that is up, and else HTTP with long polls. */
export class RuntimeChannel {
  readonly workerId = crypto.randomUUID();
  readonly close: () => void;
  listening = false;
  /** Called when a running job should heartbeat at once. */
  onCheck?: () => void;
  readonly #bell = new Bell();

  constructor(
    private readonly connection: Connection,
    private readonly link: SocketLink,
    readonly runtimeId: string,
    onRefused: (error: TmError) => void,
  ) {
    const address = { runtimeId, workerId: this.workerId };
    this.close = link.add({
      subscribe: (socket) => socket.emitWithAck('attach', address),
      unsubscribe: (socket) => socket.emit('detach', address),
      onListening: (listening) => {
        this.listening = listening;
        this.#bell.ring();
        if (listening) this.onCheck?.();
      },
      onRefused,
      onSignal: (signal, signalled) => {
        if (signalled !== runtimeId) return;
        if (signal === 'wake') this.#bell.ring();
        else this.onCheck?.();
      },
    });
  }

  /** Resolves once the first try to open the socket has ended, either way. */
  started(signal: AbortSignal): Promise<void> {
    return this.#bell.wait(socketWithinMs, signal);
  }

  /** One try. Whatever can claim also answers every wake signal that came before it. */
  call<Name extends SocketEndpoint>(
    name: Name,
    input: Input<Name>,
    signal?: AbortSignal,
  ): Promise<Output<Name>> {
    if (name !== 'jobs.heartbeat') this.#bell.reset();
    return this.listening
      ? this.link.call(name, input)
      : this.connection.call(name, input, { signal, retries: 0 });
  }

  async claim(owner: string, signal: AbortSignal): Promise<ClaimedJob | null> {
    const polling = this.listening ? {} : { waitMs: longPollMs, workerId: this.workerId };
    return (await this.call('jobs.claim', { runtimeId: this.runtimeId, owner, ...polling }, signal)).job;
  }

  /** Resolves when another claim is worth making. */
  async woken(signal: AbortSignal): Promise<void> {
    if (this.listening) await this.#bell.wait(askAnywayMs, signal);
  }
}
