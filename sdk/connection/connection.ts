import type { Input, Output } from '../../shared/contract/endpoints.js';
import { limits } from '../../shared/contract/limits.js';
import { type EndpointName, isRepeatable, toRequest } from '../../shared/contract/routes.js';
import { parseServer } from '../config/profiles.js';
import { HttpTransport } from './http.js';
import { retryPassingFaults } from './retry.js';
import type { SocketLink } from './socket-link.js';

export interface CallOptions {
  signal?: AbortSignal;
}

export const quickRetries = 3;

/** One token's way to one server: HTTP for calls, and a socket while something listens. */
export class Connection {
  readonly server: string;
  readonly #token?: string;
  /** For the routes whose body is a file. */
  readonly http: HttpTransport;
  #link?: Promise<SocketLink>;
  #closing = new AbortController();

  constructor(server: string, token?: string) {
    this.server = parseServer(server);
    this.#token = token;
    this.http = new HttpTransport(this.server, token);
  }

  /** Fires at the next `close`, so that whatever keeps running on this connection can end. */
  get closing(): AbortSignal {
    return this.#closing.signal;
  }

  /** Waits for what a call needs before its request, such as a module. A `close` meanwhile rejects that call too. */
  async unlessClosed<Value>(needed: Promise<Value>): Promise<Value> {
    const { closing } = this;
    const value = await needed;
    closing.throwIfAborted();
    return value;
  }

  async call<Name extends EndpointName>(
    name: Name,
    input: Input<Name>,
    {
      signal,
      retries = isRepeatable(name, input) ? quickRetries : 0,
    }: CallOptions & { retries?: number } = {},
  ): Promise<Output<Name>> {
    const request = { ...toRequest(name, input), waitMs: (input as { waitMs?: number }).waitMs, signal };
    const { closing } = this;
    const tryOnce = () => {
      // A request that `close` has cut looks like a passing fault, and must not open a connection again.
      closing.throwIfAborted();
      return this.http.request(request);
    };
    return (await retryPassingFaults(tryOnce, { signal, retries })) as Output<Name>;
  }

  /** For a request that is passed on as it is, to this same server. */
  authorization(): { authorization?: string } {
    return this.#token === undefined ? {} : { authorization: `Bearer ${this.#token}` };
  }

  /** Every item of a list that the server pages by id. */
  async all<Item extends { id: string }>(
    page: (paging: { after?: string; limit: number }) => Promise<Item[]>,
  ): Promise<Item[]> {
    const items: Item[] = [];
    for (;;) {
      const more = await page({ after: items.at(-1)?.id, limit: limits.pageItems });
      items.push(...more);
      if (more.length < limits.pageItems) return items;
    }
  }

  /** socket.io-client is loaded only here, since most commands never need it. */
  link(): Promise<SocketLink> {
    return (this.#link ??= import('./socket-link.js').then(
      ({ SocketLink }) => new SocketLink(this.server, this.#token, () => this.http.dropIdle()),
    ));
  }

  close(): void {
    this.#closing.abort();
    this.#closing = new AbortController();
    this.http.close();
  }
}
