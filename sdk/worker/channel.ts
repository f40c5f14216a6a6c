import { onAbort } from '../../shared/async/abort.js';
import { Bell } from '../../shared/async/bell.js';
import type { Input, Output } from '../../shared/contract/endpoints.js';
import type { ClaimedJob } from '../../shared/contract/schemas/jobs.js';
import type { SocketEndpoint } from '../../shared/contract/signals.js';
import type { Connection } from '../connection/connection.js';
import type { SocketLink } from '../connection/socket-link.js';
import type { WorkerLife } from './life.js';

const longPollMs = 25_000;
const socketWithinMs = 5000;
const stragglerMs = 2000;
/** The server repeats a lost wake signal within seconds; this covers a fault that nobody foresaw. */
const askAnywayMs = 300_000;

/** A worker's line to its runtime: the socket while that is up, and else HTTP with long polls. */
export class RuntimeChannel {
  readonly workerId: string;
  readonly close: () => void;
  listening = false;
  /** Called when a running job should heartbeat at once. */
  onCheck?: () => void;
  readonly #bell = new Bell();
  readonly #overHttp = new Set<AbortController>();

  constructor(
    private readonly connection: Connection,
    private readonly link: SocketLink,
    readonly runtimeId: string,
    life: Pick<WorkerLife, 'fail' | 'noteFault'>,
    /** The worker's id, if somebody who may declare it dead has chosen one. */
    readonly holder?: string,
  ) {
    this.workerId = holder ?? crypto.randomUUID();
    const address = { runtimeId, workerId: this.workerId };
    let { silences } = link;
    this.close = link.add({
      subscribe: (socket) => socket.emitWithAck('attach', address),
      unsubscribe: (socket) => socket.emit('detach', address),
      onListening: (listening) => {
        this.listening = listening;
        this.#bell.ring();
        if (!listening) return;
        if (link.silences > silences) this.#resendStragglers();
        silences = link.silences;
        this.onCheck?.();
      },
      onSilence: life.noteFault,
      onRefused: life.fail,
      onSignal: (signal, signalled) => {
        if (signalled !== runtimeId) return;
        if (signal !== 'wake') this.onCheck?.();
        // One that overtakes the answer to `attach` must not end the wait for that answer.
        else if (this.listening) this.#bell.ring();
      },
    });
  }

  /** Resolves once the first try to open the socket has ended, either way. */
  started(signal: AbortSignal): Promise<void> {
    return this.#bell.wait(socketWithinMs, signal);
  }

  /**
   * One try. Whatever can claim also answers every wake signal that came before it. `ifOverHttp` is
   * added to the input while there is no socket.
   */
  async call<Name extends SocketEndpoint>(
    name: Name,
    input: Input<Name>,
    signal?: AbortSignal,
    ifOverHttp?: Partial<Input<Name>>,
  ): Promise<Output<Name>> {
    if (name === 'jobs.claim' || name === 'jobs.finish') this.#bell.reset();
    if (this.listening) return this.link.call(name, input);
    const request = new AbortController();
    const stopListening = onAbort([signal], () => request.abort(signal?.reason));
    this.#overHttp.add(request);
    try {
      return await this.connection.call(
        name,
        { ...input, ...ifOverHttp },
        { signal: request.signal, retries: 0 },
      );
    } catch (error) {
      if (!request.signal.aborted || signal?.aborted) throw error;
      return await this.call(name, input, signal, ifOverHttp);
    } finally {
      this.#overHttp.delete(request);
      stopListening();
    }
  }

  async claim(owner: string, signal: AbortSignal): Promise<ClaimedJob | null> {
    const polling = { waitMs: longPollMs, workerId: this.workerId };
    const { runtimeId, holder } = this;
    return (await this.call('jobs.claim', { runtimeId, owner, holder }, signal, polling)).job;
  }

  /** Resolves when another claim is worth making. */
  async woken(signal: AbortSignal): Promise<void> {
    if (this.listening) await this.#bell.wait(askAnywayMs, signal);
  }

  /**
   * Whatever silenced the socket may have swallowed these too. Each gets a moment first, since a claim
   * that is given up just as it succeeds costs a call of the budget.
   */
  #resendStragglers(): void {
    for (const request of this.#overHttp) setTimeout(() => request.abort(), stragglerMs).unref();
  }
}
