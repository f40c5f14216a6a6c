// A Bot API server for one bot, on loopback, written from https://core.telegram.org/bots/api and the errors that
// its users report. It knows only what the bridge uses, and refuses every other method and field.
import { randomBytes, randomInt } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { until } from '../../support/waiting.js';
import { chatMethods } from './methods.js';
import { Phone } from './phone.js';
import { Refusal, badRequest } from './text-rules.js';

const conflict =
  'Conflict: terminated by other getUpdates request; make sure that only one bot instance is running';
const webhook =
  "Conflict: can't use getUpdates method while webhook is active; use deleteWebhook to delete the webhook first";

export class BotServer {
  bot = { id: randomInt(1e9, 8e9), is_bot: true, first_name: 'Agents', username: 'agents_test_bot' };
  secret = `made-up-${randomBytes(20).toString('base64url')}`;
  token = `${this.bot.id}:${this.secret}`;
  /** Those that are not confirmed. */
  updates = [];
  nextUpdateId = 500_000_000;
  lastMessageId = 0;
  presses = new Map();
  /** Each as `{method, fields, at, refusal?}`. */
  calls = [];
  hasWebhook = false;
  /** `{burst, everyMs}`: a chat that is written to faster gets a 429. */
  floodLimit;
  /** Awaited `before` and `after` a call has its effect. It may throw a `Refusal`. */
  onStep = () => {};
  #phones = new Map();
  #files = new Map();
  #held;
  #freeAt = 0;
  #http = createServer((request, response) => void this.#serve(request, response));

  async open(port = 0) {
    await once(this.#http.listen(port, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${this.#http.address().port}`;
    return this;
  }

  async close() {
    const closed = new Promise((resolve) => this.#http.close(resolve));
    this.#http.closeAllConnections();
    await closed;
  }

  phone(options) {
    const phone = new Phone(this, randomInt(1e8, 8e9), options);
    if (!this.#phones.has(phone.chat.id)) this.#phones.set(phone.chat.id, phone);
    return phone;
  }

  push(update) {
    this.updates.push(JSON.parse(JSON.stringify({ update_id: this.nextUpdateId++, ...update })));
    this.#held?.resolve();
  }

  keep(bytes) {
    const id = randomBytes(12).toString('hex');
    this.#files.set(id, bytes);
    return { file_id: id, file_unique_id: id.slice(0, 8), file_size: bytes.length };
  }

  get refusals() {
    return this.calls.flatMap(({ method, refusal }) => (refusal ? `${method}: ${refusal}` : []));
  }

  /** Resolves when the bot has confirmed every update so far. */
  confirmed() {
    return until(() => this.updates.length === 0);
  }

  async #serve(request, response) {
    const [, isFile, token, rest] = /^\/(file\/)?bot([^/]*)\/(.*)$/.exec(request.url) ?? [];
    const call = { method: isFile ? 'download' : rest, at: performance.now() };
    try {
      call.fields = await readFields(request);
      this.calls.push(call);
      if (token !== this.token)
        throw token ? new Refusal(401, 'Unauthorized') : new Refusal(404, 'Not Found');
      await this.onStep('before', call);
      const result = isFile ? this.#download(rest) : await this.#run(call, response);
      await this.onStep('after', { ...call, result });
      if (isFile) response.end(result);
      else response.setHeader('content-type', 'application/json').end(JSON.stringify({ ok: true, result }));
    } catch (error) {
      if (request.errored) return;
      if (!(error instanceof Refusal)) throw error;
      call.refusal = error.message;
      response
        .writeHead(error.body.error_code, { 'content-type': 'application/json' })
        .end(JSON.stringify(error.body));
    }
  }

  #download(path) {
    const bytes = this.#files.get(path.replace('documents/', ''));
    if (!bytes) throw new Refusal(404, 'Not Found');
    return bytes;
  }

  #run({ method, fields }, response) {
    const { takes, run } = chatMethods[method] ?? this.#otherMethods[method] ?? {};
    if (!run) throw new Refusal(404, 'Not Found');
    const unknown = Object.keys(fields).find((name) => !takes.includes(name));
    if (unknown) throw badRequest(`${unknown} is not known here`);
    if (!chatMethods[method]) return run(fields, response);
    const phone = this.#phones.get(Number(fields.chat_id));
    if (!phone?.messages.length) throw badRequest('chat not found');
    if (phone.hasBlockedBot) throw new Refusal(403, 'Forbidden: bot was blocked by the user');
    this.#countAgainstFlood();
    return run(this, phone, fields);
  }

  #countAgainstFlood() {
    if (!this.floodLimit) return;
    const [{ burst, everyMs }, now] = [this.floodLimit, performance.now()];
    const freeAt = Math.max(this.#freeAt, now) + everyMs;
    const seconds = Math.ceil((freeAt - now - burst * everyMs) / 1000);
    if (seconds > 0) throw tooMany(seconds);
    this.#freeAt = freeAt;
  }

  #otherMethods = {
    getMe: { takes: [], run: () => this.bot },
    getUpdates: {
      takes: ['offset', 'limit', 'timeout', 'allowed_updates'],
      run: (...given) => this.#getUpdates(...given),
    },
    getFile: {
      takes: ['file_id'],
      run: ({ file_id: id }) => {
        const bytes = this.#files.get(id);
        if (!bytes) throw badRequest('invalid file_id');
        if (bytes.length > 20 * 2 ** 20) throw badRequest('file is too big');
        return { file_id: id, file_size: bytes.length, file_path: `documents/${id}` };
      },
    },
    answerCallbackQuery: {
      takes: ['callback_query_id', 'text'],
      run: ({ callback_query_id: id, text = '' }) => {
        const phone = this.presses.get(id);
        if (!phone) throw badRequest('query is too old and response timeout expired or query ID is invalid');
        if (text.length > 200) throw badRequest('MESSAGE_TOO_LONG');
        this.presses.delete(id);
        phone.toasts.push({ id, text });
        return true;
      },
    },
    setMyCommands: {
      takes: ['commands', 'scope'],
      run: ({ commands, scope }) => {
        if (
          !commands.every(
            ({ command, description }) => /^[a-z\d_]{1,32}$/.test(command) && /^.{1,256}$/.test(description),
          )
        )
          throw badRequest('BOT_COMMAND_INVALID');
        for (const [id, phone] of this.#phones) if (!scope || scope.chat_id === id) phone.menu = commands;
        return true;
      },
    },
  };

  async #getUpdates({ offset = 0, limit = 100, timeout = 0 }, response) {
    if (this.hasWebhook) throw new Refusal(409, webhook);
    this.#held?.reject(new Refusal(409, conflict));
    const confirm = () => (this.updates = this.updates.filter(({ update_id }) => update_id >= offset));
    if (confirm().length === 0 && timeout > 0) {
      const held = (this.#held = Promise.withResolvers());
      const timer = setTimeout(held.resolve, timeout * 1000);
      response.on('close', held.resolve);
      await held.promise.finally(() => clearTimeout(timer));
    }
    return confirm().slice(0, Math.min(limit, 100));
  }
}

export const tooMany = (seconds) =>
  new Refusal(429, `Too Many Requests: retry after ${seconds}`, { retry_after: seconds });

async function readFields(request) {
  const [body, type = ''] = [await buffer(request), request.headers['content-type']];
  if (type.startsWith('application/json')) return JSON.parse(body);
  if (!type.startsWith('multipart/form-data')) return {};
  const form = await new Response(body, { headers: { 'content-type': type } }).formData();
  const isObject = (name) => name.startsWith('reply_');
  return Object.fromEntries(
    [...form].map(([name, value]) => [name, isObject(name) ? JSON.parse(value) : value]),
  );
}
