import type { Agent } from 'node:http';
import { type ErrorBody, TmError } from '../../shared/contract/errors.js';
import { limits } from '../../shared/contract/limits.js';
import { byteLength } from '../../shared/text/text.js';

const answerWithinMs = 30_000;

export interface HttpRequest {
  method: string;
  path: string;
  body?: string;
  /** How long the server may hold the request on purpose. */
  waitMs?: number;
  signal?: AbortSignal;
}

/** JSON over kept-alive connections. It never follows a redirect, so the token goes to one server only. */
export class HttpTransport {
  readonly #url: URL;
  readonly #token?: string;
  #agent?: Agent;

  constructor(
    readonly server: string,
    token?: string,
  ) {
    if (token !== undefined && !/^[\x21-\x7e]+$/.test(token)) {
      throw new TmError('unauthenticated', 'The token is empty or holds characters that no token has.');
    }
    this.#url = new URL(server);
    this.#token = token;
  }

  async request({ method, path, body, waitMs = 0, signal }: HttpRequest): Promise<unknown> {
    if (body !== undefined && byteLength(body) > limits.requestBytes) {
      throw new TmError(
        'request_too_large',
        `The request is larger than the limit of ${limits.requestBytes} bytes.`,
      );
    }
    // An `import` of these would load all of `fetch` too, which takes longer than Node's own start.
    const protocol =
      this.#url.protocol === 'https:'
        ? process.getBuiltinModule('node:https')
        : process.getBuiltinModule('node:http');
    // With a timeout, the agent drops an idle connection before the server's keep-alive hint runs out.
    this.#agent ??= new protocol.Agent({ keepAlive: true, timeout: answerWithinMs });
    const options = {
      method,
      path: this.#url.pathname.replace(/\/$/, '') + path,
      agent: this.#agent,
      signal,
      timeout: waitMs + answerWithinMs,
      headers: {
        ...(this.#token !== undefined && { authorization: `Bearer ${this.#token}` }),
        ...(body !== undefined && { 'content-type': 'application/json' }),
      },
    };
    const [status, text] = await new Promise<[number, string]>((resolve, reject) => {
      const request = protocol.request(this.#url, options, (response) => {
        let received = '';
        response.setEncoding('utf8').on('data', (chunk: string) => (received += chunk));
        response.on('end', () => resolve([response.statusCode ?? 0, received])).on('error', reject);
      });
      request.on('error', reject).on('timeout', () => {
        this.dropIdle();
        request.destroy(new Error('no answer in time'));
      });
      request.end(body);
    }).catch((error: NodeJS.ErrnoException) => {
      signal?.throwIfAborted();
      throw new TmError(
        'server_unreachable',
        `Cannot reach ${this.server} (${error.code ?? error.message}). Start it with "tm serve", or check the address.`,
        { cause: error },
      );
    });
    return this.#read(status, text);
  }

  /** Whatever has silenced one connection has likely silenced those that wait beside it. */
  dropIdle(): void {
    for (const sockets of Object.values(this.#agent?.freeSockets ?? {}))
      sockets?.forEach((socket) => socket.destroy());
  }

  close(): void {
    this.#agent?.destroy();
    this.#agent = undefined;
  }

  #read(status: number, text: string): unknown {
    const value = parseJson(text);
    if (status >= 200 && status < 300 && typeof value === 'object') return value;
    if (typeof (value as Partial<ErrorBody> | undefined)?.error?.code === 'string')
      throw TmError.fromJSON(value as ErrorBody);
    // What is left came from a proxy, or from something else on that port.
    if (status === 413)
      throw new TmError('request_too_large', `A proxy before ${this.server} refused the request's size.`);
    if (status === 429 || status >= 500)
      throw new TmError('unavailable', `${this.server} answered HTTP ${status}. Try again soon.`);
    throw new TmError(
      'unexpected_response',
      `${this.server} answered HTTP ${status}, but not as a Terminal Message server. Check the address.`,
    );
  }
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
