// The routes whose body is a file, and not JSON.
import { pipeline } from 'node:stream/promises';
import type { Request, Response } from 'express';
import { TmError } from '../../../shared/contract/errors.js';
import { toDiskName } from '../../../shared/contract/file-names.js';
import { limits } from '../../../shared/contract/limits.js';
import { type EndpointName, routes } from '../../../shared/contract/routes.js';
import type { Attachment } from '../../../shared/contract/schemas/attachments.js';
import type { Call } from '../call.js';
import { bytesOf } from '../files/files.js';
import { perform } from '../operations.js';
import { readInput } from './input.js';

/** For which a client that goes on sending after a refusal is heard, so that it can read the refusal. */
const lingerMs = 5000;

export async function transfer(
  name: EndpointName,
  request: Request,
  response: Response,
  call: Call,
): Promise<void> {
  const release = call.rates.transfers.take(call.caller.id);
  if (!release) throw call.rates.transfers.refusal();
  try {
    response.set('cache-control', 'no-store').setTimeout(limits.transferSilenceSeconds * 1000);
    const input = await readInput(name, request);
    if (routes[name].raw === 'request')
      response.json(await perform(name, input, { ...call, body: bodyOf(request) }));
    else await sendFile((await perform(name, input, call)) as Attachment, response, call);
  } finally {
    release();
  }
}

function bodyOf(request: Request): Call['body'] {
  const { 'content-length': length, 'content-encoding': encoding = 'identity' } = request.headers;
  if (encoding !== 'identity')
    throw new TmError('invalid_request', 'A file is sent as it is, with no Content-Encoding.');
  async function* chunks() {
    try {
      yield* request.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>;
    } catch {
      throw new TmError('invalid_request', 'The upload was cut off.');
    }
  }
  return { bytes: length === undefined ? undefined : Number(length), chunks: chunks() };
}

/** Whatever type its sender has claimed, no browser may show it or run it. */
async function sendFile(file: Attachment, response: Response, call: Call): Promise<void> {
  response.attachment(toDiskName(file.name)).type('application/octet-stream');
  response.set({ 'content-length': file.bytes, etag: `"${file.sha256}"` });
  if (response.req.method === 'HEAD') return void response.end();
  // Once the headers are out, a body that is cut short is the only way to tell of a fault.
  await pipeline(bytesOf(file, call), response).catch(() => undefined);
}

/** Node would otherwise take in the rest of a refused body, however long that is. */
export function stopHearing(request: Request): void {
  if (request.complete) return;
  const { socket } = request.resume();
  setTimeout(() => request.complete || socket.destroy(), lingerMs).unref();
}
