// A provider that keeps its own bill. It counts a token for every four bytes of a request.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { EventLog } from './waiting.js';

export const providerKey = 'made-up-provider-key-0123456789';

/** Dollars for a million tokens, and so millionths of a dollar for one. */
export const prices = { scripted: { input: 5, output: 25, cacheRead: 0.5, cacheWrite: 6.25 } };

/** Of a call that could cost a dollar. */
export const worstCase = {
  inputTokens: 10,
  inputCostUsd: 1,
  outputTokens: 1,
  leastOutputTokens: 1,
  usdPerOutputToken: 0,
};

export const sse = (events) => events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join('');

export const messageStart = (input_tokens) => ({
  type: 'message_start',
  message: { usage: { input_tokens, output_tokens: 1 } },
});
export const messageEnd = (output_tokens) => ({ type: 'message_delta', usage: { output_tokens } });

/** It speaks Anthropic Messages, unless `answer` is set to a function of the call and the response. */
export async function startProvider({ now = Date.now, outputTokens = 4000 } = {}) {
  const provider = { calls: [], events: new EventLog(), answer: undefined, counts: true };

  async function serve(request, response) {
    const raw = await text(request);
    const body = JSON.parse(raw);
    const input = Math.ceil(raw.length / 4);
    if (request.url.endsWith('/count_tokens'))
      return response.writeHead(provider.counts ? 200 : 404).end(JSON.stringify({ input_tokens: input }));
    const output = Math.min(outputTokens, body.max_tokens ?? Infinity);
    const micros = input * prices.scripted.input + output * prices.scripted.output;
    const day = new Date(now()).toISOString().slice(0, 10);
    const call = { url: request.url, headers: request.headers, body, input, output, micros, day };
    provider.calls.push(call);
    provider.events.add({ event: 'call' });
    response.setHeader('content-type', 'text/event-stream');
    if (provider.answer) return provider.answer(call, response);
    response.end(sse([messageStart(input), messageEnd(output)]));
  }

  const server = createServer((request, response) =>
    serve(request, response).catch(() => response.destroy()),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;
  return Object.assign(provider, {
    url,
    variables: {
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: providerKey,
      OPENAI_BASE_URL: `${url}/v1`,
      OPENAI_API_KEY: providerKey,
      CODEX_API_KEY: '',
      GOOGLE_GEMINI_BASE_URL: url,
      GEMINI_API_KEY: providerKey,
    },
    /** In dollars: of one UTC day, or of all. */
    billed: (day) =>
      provider.calls.reduce((sum, call) => sum + (!day || call.day === day ? call.micros : 0), 0) / 1e6,
    close: () => void server.close().closeAllConnections(),
  });
}

/** A call as a program makes it. `fields` replace those of a small request to Anthropic Messages. */
export function callModel({ url, token }, fields = {}, { path = '/v1/messages', ...options } = {}) {
  const body = {
    model: 'scripted',
    max_tokens: 4000,
    messages: [{ role: 'user', content: 'Hi' }],
    ...fields,
  };
  const request = { method: 'POST', headers: { 'x-api-key': token }, body: JSON.stringify(body) };
  return fetch(url + path, { ...request, ...options });
}
