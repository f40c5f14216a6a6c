import { isUtf8 } from 'node:buffer';
import express, { type Request, type Response } from 'express';
import { TmError } from '../../../shared/contract/errors.js';
import { limits } from '../../../shared/contract/limits.js';
import { type EndpointName, hasBody, routes } from '../../../shared/contract/routes.js';
import { inputSchemaOf } from './openapi.js';

const parseJson = express.json({
  limit: limits.requestBytes,
  type: () => true,
  inflate: false,
  verify(_request, _response, bytes) {
    if (!isUtf8(bytes)) throw new Error('not UTF-8');
  },
});

/** The fields of the path, with those of the body or the query. */
export async function readInput(name: EndpointName, request: Request, response: Response): Promise<object> {
  const fields = hasBody(routes[name]) ? await readBody(request, response) : readQuery(name, request);
  return { ...fields, ...request.params };
}

async function readBody(request: Request, response: Response): Promise<object> {
  const fault = await new Promise<{ status?: number } | undefined>((resolve) =>
    parseJson(request, response, resolve),
  );
  if (fault?.status === 413)
    throw new TmError(
      'request_too_large',
      `The body is larger than the limit of ${limits.requestBytes} bytes.`,
    );
  if (fault || Array.isArray(request.body))
    throw new TmError('invalid_json', 'The body must be one JSON object, in UTF-8.');
  return (request.body as object | undefined) ?? {};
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
