// The meter's own requests, each to the one host of its provider.
import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import { limits } from '../../shared/contract/limits.js';
import type { Provider } from './providers.js';

/** As long as the vendors' own clients wait for a silent provider. */
const silenceMs = 600_000;

/** Nothing that could name another host, method or account. */
const passedHeaders =
  /^(accept|user-agent|originator|(session|thread)[-_]id|x-app|x-client-request-id|x-goog-api-client|anthropic-(version|beta)|openai-beta|x-(stainless|codex|claude)-[\w-]+)$/;
const passedQueries = ['beta', 'alt'];

// The worker's own proxy is for other machines only. `proxyEnv` is newer than the oldest Node that is supported.
const agentOptions = { keepAlive: true, timeout: 30_000 };
const viaProxy = { ...agentOptions, proxyEnv: process.env };
const agents = {
  direct: { http: new http.Agent(agentOptions), https: new https.Agent(agentOptions) },
  remote: { http: new http.Agent(viaProxy), https: new https.Agent(viaProxy) },
};

/** The provider cannot have seen the request. */
export class NeverSent extends Error {}

export interface Outgoing {
  path: string;
  query: URLSearchParams;
  headers: http.IncomingHttpHeaders;
  body: string | Buffer;
}

export interface Sent {
  reply: Promise<IncomingMessage>;
  /** Lets the worker end meanwhile, and gives up on a provider that is silent for this long. */
  leave: (silenceMs: number) => void;
}

export function send(
  provider: Provider,
  { path, query, headers, body }: Outgoing,
  signal?: AbortSignal,
): Sent {
  const url = new URL(provider.baseUrl + path.slice(provider.basePath.length));
  for (const [name, value] of query) if (passedQueries.includes(name)) url.searchParams.set(name, value);
  const isSecure = url.protocol === 'https:';
  const isLocal = /^(localhost|127\.[\d.]+|\[::1\])$/.test(url.hostname);
  const request = (isSecure ? https : http).request(url, {
    method: 'POST',
    agent: agents[isLocal ? 'direct' : 'remote'][isSecure ? 'https' : 'http'],
    signal,
    timeout: silenceMs,
    headers: {
      ...Object.fromEntries(Object.entries(headers).filter(([name]) => passedHeaders.test(name))),
      ...provider.headers,
      'content-type': 'application/json',
      'accept-encoding': 'identity',
    },
  });
  let connected = false;
  request.on('socket', (socket) => {
    if (socket.connecting) socket.once(isSecure ? 'secureConnect' : 'connect', () => (connected = true));
    else connected = true;
  });
  request.on('timeout', () => request.destroy(new Error('it fell silent')));
  const reply = new Promise<IncomingMessage>((resolve, reject) => {
    request.on('response', resolve);
    request.on('error', (error) => reject(connected ? error : new NeverSent(error.message)));
  });
  request.end(body);
  return {
    reply,
    leave(withinMs) {
      if (request.destroyed) return;
      request.setTimeout(withinMs).socket?.unref();
      // The server counts on this when it decides which calls may have been under way at midnight.
      const cut = () => request.destroy(new Error('it went on for too long'));
      const timer = setTimeout(cut, limits.abandonedCallSeconds * 1000).unref();
      request.once('close', () => clearTimeout(timer));
    },
  };
}
