import type { Agent, IncomingMessage } from 'node:http';
import { Readable } from 'node:stream';
import { type ErrorBody, TmError } from '../../shared/contract/errors.js';
import { limits } from '../../shared/contract/limits.js';
import { byteLength } from '../../shared/text/text.js';

const answerWithinMs = 30_000;
const transferMs = limits.transferSilenceSeconds * 1000;

export interface HttpRequest {
  method: string;
  path: string;
  body?: string;
  /** In place of `body`. */
  file?: { chunks: AsyncIterable<Uint8Array>; bytes?: number };
  /** How long the server may hold the request on purpose. */
  waitMs?: number;
  signal?: AbortSignal;
}

/** JSON and files over kept-alive connections. It never follows a redirect, so the token goes to one server only. */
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

  async request(request: HttpRequest): Promise<unknown> {
    if (request.body !== undefined && byteLength(request.body) > limits.requestBytes) {
      throw new TmError(
        'request_too_large',
        `The request is larger than the limit of ${limits.requestBytes} bytes.`,
      );
    }
    return this.#read(...(await this.#send(request, readText).catch(this.#unreachable(request))));
  }

  /** The body of a route whose response is a file. */
  async *download(request: HttpRequest): AsyncGenerator<Buffer> {
    const sent = { ...request, waitMs: transferMs };
    const response = await this.#send(sent, (begun) => Promise.resolve(begun)).catch(
      this.#unreachable(request),
    );
    if (response.statusCode !== 200)
      this.#read(...(await readText(response).catch(this.#unreachable(request))));
    try {
      yield* response;
    } catch (error) {
      this.#unreachable(request)(error as Error);
    }
  }

  #send<Value>(
    { method, path, body, file, waitMs = file ? transferMs : 0, signal }: HttpRequest,
    read: (response: IncomingMessage) => Promise<Value>,
  ): Promise<Value> {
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
        ...(file && { 'content-type': 'application/octet-stream' }),
        ...(file?.bytes !== undefined && { 'content-length': file.bytes }),
      },
    };
    return new Promise((resolve, reject) => {
      const request = protocol.request(this.#url, options, (response) => {
        // A refusal can come before the file has been sent, and then the rest is not.
        if (file) response.on('end', () => request.writableFinished || request.destroy());
        read(response).then(resolve, reject);
      });
      request.on('error', reject).on('timeout', () => {
        this.dropIdle();
        request.destroy(new Error('no answer in time'));
      });
      if (!file) return void request.end(body);
      const chunks = Readable.from(file.chunks, { objectMode: false });
      request.on('close', () => chunks.destroy());
      chunks.on('error', (error) => request.destroy(error)).pipe(request);
    });
  }

  #unreachable({ signal }: HttpRequest): (error: NodeJS.ErrnoException) => never {
    return (error) => {
      signal?.throwIfAborted();
      if (error instanceof TmError) throw error;
      throw new TmError(
        'server_unreachable',
        `Cannot reach ${this.server} (${error.code ?? error.message}). Start it with "tm up" or "tm serve", or check the address.`,
        { cause: error },
      );
    };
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

function readText(response: IncomingMessage): Promise<[status: number, text: string]> {
  return new Promise((resolve, reject) => {
    let received = '';
    response.setEncoding('utf8').on('data', (chunk: string) => (received += chunk));
    response.on('end', () => resolve([response.statusCode ?? 0, received])).on('error', reject);
  });
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
