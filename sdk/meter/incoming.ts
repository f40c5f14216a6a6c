// A program's request to the meter: checked and read, or refused.
import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { promisify } from 'node:util';
import zlib from 'node:zlib';
import { isRecord } from '../../shared/contract/is-record.js';
import type { Body, ModelApi } from './apis/api.js';
import { findRoute } from './apis/routes.js';
import type { Provider, Providers } from './providers.js';
import type { Outgoing } from './upstream.js';

/** The most that Anthropic takes, which is more than Google does. */
export const requestBytes = 32 * 1024 * 1024;

export class Refused extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

export interface Incoming extends Omit<Outgoing, 'body'> {
  provider: Provider;
  /** Absent for a route that costs nothing. */
  api?: ModelApi;
  json: Body;
}

const digest = (text: string) => createHash('sha256').update(text).digest();

export async function readIncoming(
  request: IncomingMessage,
  token: string,
  providers: Providers,
): Promise<Incoming> {
  const { headers, url = '' } = request;
  const [path = '', search] = url.split(/\?(.*)/s);
  const query = new URLSearchParams(search);
  const given = [
    headers['x-api-key'],
    headers['x-goog-api-key'],
    headers.authorization?.replace(/^Bearer /i, ''),
    query.get('key'),
  ];
  if (!given.some((one) => typeof one === 'string' && timingSafeEqual(digest(one), digest(token))))
    throw new Refused(401, "The meter takes only this attempt's token.");
  if (!path.startsWith('/') || !/^(127\.0\.0\.1|localhost)(:\d+)?$/.test(headers.host ?? ''))
    throw new Refused(403, 'The meter forwards to no other host.');
  const route = request.method === 'POST' ? findRoute(path) : undefined;
  const provider = route && providers[route.provider];
  if (!provider)
    throw new Refused(404, 'The meter forwards only model calls, to a provider whose key the worker has.');
  const json = parse(await decoded(await readBody(request), headers['content-encoding']));
  return { provider, api: route.api, path, query, headers, json };
}

const tooLarge = () => new Refused(413, `The request is too large: the meter takes ${requestBytes} bytes.`);

async function readBody(request: IncomingMessage): Promise<Buffer> {
  if (Number(request.headers['content-length']) > requestBytes) throw tooLarge();
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of request.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
    if ((bytes += chunk.length) > requestBytes) throw tooLarge();
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

async function decoded(body: Buffer, encoding = 'identity'): Promise<Buffer> {
  if (encoding === 'identity') return body;
  const decode = encoding === 'zstd' ? zlib.zstdDecompress : encoding === 'gzip' ? zlib.gunzip : undefined;
  if (!decode) throw new Refused(415, 'The meter reads requests that are plain, or in gzip or zstd.');
  return promisify<Buffer, object, Buffer>(decode)(body, { maxOutputLength: requestBytes }).catch((error) => {
    throw error instanceof RangeError ? tooLarge() : new Refused(400, `The request is not in ${encoding}.`);
  });
}

function parse(body: Buffer): Body {
  try {
    const json: unknown = JSON.parse(body.toString());
    if (isRecord(json)) return json;
  } catch {
    // Refused below.
  }
  throw new Refused(400, 'The request must be a JSON object.');
}

/** In a shape that the clients of all three providers can show. */
export function refuse(response: ServerResponse, { status, message }: Refused): void {
  if (response.headersSent) return void response.destroy();
  const type = status >= 500 ? 'api_error' : 'invalid_request_error';
  response.writeHead(status, { 'content-type': 'application/json', connection: 'close' });
  response.end(JSON.stringify({ type: 'error', error: { type, code: status, message } }));
}
