// Calls to a Bot API server. The token is a part of each address, so no error leaves here with its cause.
import type { ApiMethods, ApiResponse } from '@grammyjs/types';
import { onAbort } from '../../../../shared/async/abort.js';
import { TmError, messageOf } from '../../../../shared/contract/errors.js';
import { quote } from '../../../../shared/text/text.js';

type Methods = ApiMethods<File>;
export type Method = keyof Methods;
export type Fields<Name extends Method> = NonNullable<Parameters<Methods[Name]>[0]>;
export type Result<Name extends Method> = ReturnType<Methods[Name]>;

const callMs = 30_000;
const transferMs = 600_000;
/** For a fault that only a person can mend. */
const slowRetryMs = 5000;

export class BotApi {
  /** The token's public half. */
  readonly botId: string;
  readonly #token: string;

  constructor(
    private readonly root: string,
    token: string,
  ) {
    this.#token = token;
    this.botId = token.slice(0, token.indexOf(':'));
  }

  async call<Name extends Method>(
    method: Name,
    fields: Fields<Name> | undefined,
    signal: AbortSignal,
  ): Promise<Result<Name>> {
    const { timeout = 0 } = (fields ?? {}) as { timeout?: number };
    const body = encode(fields ?? {});
    const withinMs = body instanceof FormData ? transferMs : callMs + timeout * 1000;
    const { status, bytes } = await this.#fetch(`bot${this.#token}/${method}`, body, withinMs, signal);
    const answer = decode<Result<Name>>(bytes);
    if (answer?.ok) return answer.result;
    if (answer) throw this.#refusal(answer.error_code, answer.description, answer.parameters?.retry_after);
    if (status === 413) throw this.#refusal(status, 'It is too large');
    throw unavailable(`${this.root} answered with HTTP ${status}, and not as a Bot API server does.`);
  }

  async download(fileId: string, signal: AbortSignal): Promise<Buffer> {
    const { file_path: path = '' } = await this.call('getFile', { file_id: fileId }, signal);
    const escaped = path.split('/').map(encodeURIComponent).join('/');
    const got = await this.#fetch(`file/bot${this.#token}/${escaped}`, undefined, transferMs, signal);
    if (got.status === 200) return got.bytes;
    const fault = `Telegram did not give the file (HTTP ${got.status}).`;
    throw got.status >= 500 || got.status === 429
      ? unavailable(fault)
      : new TmError('telegram_refused', fault);
  }

  async #fetch(path: string, body: Blob | FormData | undefined, withinMs: number, stop: AbortSignal) {
    const over = new AbortController();
    const { signal } = over;
    const stopListening = onAbort([stop], () => over.abort());
    const timer = setTimeout(() => over.abort(new Error('it did not answer in time')), withinMs);
    try {
      const method = body ? 'POST' : 'GET';
      const response = await fetch(`${this.root}/${path}`, { method, body, signal, redirect: 'manual' });
      return { status: response.status, bytes: Buffer.from(await response.arrayBuffer()) };
    } catch (error) {
      stop.throwIfAborted();
      const { cause } = error as { cause?: NodeJS.ErrnoException };
      throw unavailable(
        `${this.root} cannot be reached: ${this.#safe(cause?.code ?? messageOf(cause ?? error))}.`,
      );
    } finally {
      clearTimeout(timer);
      stopListening();
    }
  }

  #refusal(code: number, description: string, retryAfter = 0): TmError {
    const said = this.#safe(String(description));
    if (code === 401 || code === 404)
      return new TmError(
        'invalid_config',
        `${this.root} does not know the bot's token (${said}). @BotFather gives the current one, under /mybots.`,
      );
    if (code === 409 && said.includes('webhook is active'))
      return new TmError(
        'invalid_config',
        'This bot has a webhook, so another program gets its messages. Make a bot for tm alone with @BotFather.',
      );
    if (code === 409)
      return unavailable(
        "Another program reads this bot's messages. Stop it, or give tm a bot of its own.",
        slowRetryMs,
      );
    if (code === 403)
      return unavailable(`The bot may not write to the chat (${said}). Unblock it there.`, slowRetryMs);
    if (code === 429) return unavailable(`Telegram asks for a pause of ${retryAfter} s.`, retryAfter * 1000);
    if (code >= 500) return unavailable(`Telegram has a fault of its own: ${said}.`);
    return new TmError('telegram_refused', `Telegram refused it: ${said}.`);
  }

  #safe(text: string): string {
    return quote(text.replaceAll(this.#token.slice(this.botId.length + 1), '[token]'), 300);
  }
}

function unavailable(message: string, retryAfterMs?: number): TmError {
  return new TmError('telegram_unavailable', message, { retryAfterMs });
}

function encode(fields: object): Blob | FormData {
  const given = Object.entries<unknown>({ ...fields }).filter(([, value]) => value !== undefined);
  if (!given.some(([, value]) => value instanceof File))
    return new Blob([JSON.stringify(fields)], { type: 'application/json' });
  const form = new FormData();
  for (const [name, value] of given)
    form.set(name, value instanceof File || typeof value === 'string' ? value : JSON.stringify(value));
  return form;
}

function decode<Value>(bytes: Buffer): ApiResponse<Value> | undefined {
  try {
    const answer = JSON.parse(bytes.toString()) as ApiResponse<Value>;
    return typeof answer.ok === 'boolean' ? answer : undefined;
  } catch {
    return undefined;
  }
}
