import type { Socket } from 'socket.io-client';
import type { ClientEvents, ServerEvents } from '../../../../shared/contract/signals.js';

/** The messages whose progress is on the page. They share the socket, since a browser allows few long polls. */
export class Followed {
  #socket?: Socket<ServerEvents, ClientEvents>;
  readonly #listeners = new Map<string, Set<() => void>>();

  through(socket: Socket<ServerEvents, ClientEvents>): void {
    this.#socket = socket;
    socket.on('connect', () => this.#listeners.forEach((_, messageId) => this.#ask(messageId)));
    socket.on('progress', (messageId) => this.#tell(messageId));
  }

  follow(messageId: string, listener: () => void): () => void {
    const listeners = this.#listeners.get(messageId) ?? new Set();
    this.#listeners.set(messageId, listeners.add(listener));
    if (listeners.size === 1) this.#ask(messageId);
    return () => {
      listeners.delete(listener);
      if (listeners.size > 0) return;
      this.#listeners.delete(messageId);
      if (this.#socket?.connected) this.#socket.emit('unfollow', messageId);
    };
  }

  /** What was stored before the server began to watch has had no signal. */
  #ask(messageId: string): void {
    if (this.#socket?.connected) this.#socket.emit('follow', { messageId }, () => this.#tell(messageId));
  }

  #tell(messageId: string): void {
    this.#listeners.get(messageId)?.forEach((listener) => listener());
  }
}
