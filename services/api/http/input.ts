import { finished } from 'node:stream';
import type { Request } from 'express';
import { TmError } from '../../../shared/contract/errors.js';
import { isRecord } from '../../../shared/contract/is-record.js';
import { limits } from '../../../shared/contract/limits.js';
import { type EndpointName, hasBody, routes } from '../../../shared/contract/routes.js';
import { refuseDeepJson } from '../refusal.js';
import { inputSchemaOf } from './openapi.js';

const utf8 = new TextDecoder('utf-8', { fatal: true });

const tooLarge = () =>
  new TmError('request_too_large', `The body is larger than the limit of ${limits.requestBytes} bytes.`);
const notJson = () =>
  new TmError('invalid_json', 'The body must be one JSON object, in UTF-8 and not compressed.');

export function refuseDeclaredSize({ headers }: Request): void {
  if (Number(headers['content-length']) > limits.requestBytes) throw tooLarge();
}

/** The fields of the path, with those of the body or the query. */
export async function readInput(name: EndpointName, request: Request): Promise<object> {
  const fields = hasBody(routes[name]) ? parseBody(await readBody(request)) : readQuery(name, request);
  return { ...fields, ...request.params };
}

/** Express's own reader takes in all of an oversized body before it refuses it, however long that is. */
export function readBody(request: Request): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let bytes = 0;
    request.on('data', (chunk: Buffer) => {
      bytes += chunk.length;
      if (bytes <= limits.requestBytes) chunks.push(chunk);
      else if (bytes - chunk.length <= limits.requestBytes) reject(tooLarge());
    });
    finished(request, (error) => (error ? reject(notJson()) : resolve(Buffer.concat(chunks))));
  });
}

function parseBody(bytes: Buffer): object {
  let body: unknown;
  try {
    body = bytes.length === 0 ? {} : JSON.parse(utf8.decode(bytes));
  } catch {
    throw notJson();
  }
  refuseDeepJson(body);
  if (!isRecord(body)) throw notJson();
  return body;
}

/** A query holds only text, so the schema says which fields are numbers and switches. */
function readQuery(name: EndpointName, { query }: Request): object {
  const typed = Object.entries(query).map(([field, value]): [string, unknown] => {
    const { type } = inputSchemaOf(name).properties[field] ?? {};
    if (type === 'integer' && typeof value === 'string' && /^-?\d+$/.test(value))
      return [field, Number(value)];
    if (type === 'boolean' && (value === 'true' || value === 'false')) return [field, value === 'true'];
    return [field, value];
  });
  return Object.fromEntries(typed);
}
