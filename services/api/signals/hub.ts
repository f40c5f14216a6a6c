import { EventEmitter, setMaxListeners } from 'node:events';
import type { ApiTopic } from '../../../shared/db/topics.js';

/** Passes this replica's notifications on to the sockets and held requests that want them. */
export class Hub {
  readonly #topics = new EventEmitter().setMaxListeners(0);
  readonly #closing = new AbortController();

  constructor() {
    setMaxListeners(0, this.closed);
  }

  /** Fires when the server begins to stop. */
  get closed(): AbortSignal {
    return this.#closing.signal;
  }

  readonly publish = (topic: ApiTopic): void => void this.#topics.emit(topic);

  /** Returns the function that ends the subscription. */
  subscribe(topics: ApiTopic[], listener: () => void): () => void {
    for (const topic of topics) this.#topics.on(topic, listener);
    return () => topics.forEach((topic) => this.#topics.off(topic, listener));
  }

  close(): void {
    this.#closing.abort();
  }
}
