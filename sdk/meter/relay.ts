// Passes a provider's reply on as it comes, and reads its usage on the way.
import type { IncomingMessage, ServerResponse } from 'node:http';
import { messageOf } from '../../shared/contract/errors.js';
import type { Body, CallTokens } from './apis/api.js';
import { type Incoming, Refused, refuse } from './incoming.js';
import { pickValues } from './json-values.js';
import { NeverSent, send } from './upstream.js';

/** A reply that the program has left is read on for its usage, unless the provider is silent for this long. */
const abandonedSilenceMs = 60_000;
const errorBytes = 64 * 1024;

const droppedHeaders =
  /^(connection|keep-alive|transfer-encoding|content-length|set-cookie|location|alt-svc)$/;

/** A gateway's time-out or fault may hide a call that was made and billed. */
const mayBeBilled = (status: number) =>
  [408, 499].includes(status) || (status > 500 && ![503, 529].includes(status));

/** Resolves to what the call used: `nothing` if it was turned away, and undefined if that is not known. */
export async function relay(
  incoming: Incoming,
  body: Body,
  response: ServerResponse,
): Promise<CallTokens | 'nothing' | undefined> {
  const { provider, api } = incoming;
  const sent = send(provider, { ...incoming, body: JSON.stringify(body) });
  response.once('close', () => sent.leave(abandonedSilenceMs));
  try {
    const reply = await sent.reply;
    const status = reply.statusCode ?? 502;
    const headers = Object.entries(reply.headers).filter(
      ([name, value]) => !droppedHeaders.test(name) && !String(value).includes(provider.key),
    );
    response.writeHead(status, Object.fromEntries(headers));
    if (status >= 300) {
      // Some servers quote the key that they refuse.
      response.end((await startOf(reply)).replaceAll(provider.key, '[hidden]'));
      return mayBeBilled(status) ? undefined : 'nothing';
    }
    response.flushHeaders();
    const found: Body = {};
    let feesUsd = 0;
    const read = pickValues(api?.usagePaths ?? [], (path, value) => {
      found[path] = value ?? found[path];
      feesUsd += api?.feeOf?.(path, value) ?? 0;
    });
    for await (const chunk of reply as AsyncIterable<Buffer>) {
      read(chunk);
      if (!response.destroyed && !response.write(chunk)) await drained(response);
    }
    response.end();
    const used = api?.usage(found);
    return used && { toolsUsd: feesUsd, ...used };
  } catch (error) {
    refuse(response, new Refused(502, `The provider did not answer the meter: ${messageOf(error)}`));
    return error instanceof NeverSent ? 'nothing' : undefined;
  }
}

async function startOf(reply: IncomingMessage): Promise<string> {
  let body = Buffer.alloc(0);
  for await (const chunk of reply as AsyncIterable<Buffer>)
    if ((body = Buffer.concat([body, chunk])).length > errorBytes) break;
  return body.toString();
}

function drained(response: ServerResponse): Promise<void> {
  return new Promise((resolve) => {
    const go = () => (response.off('drain', go).off('close', go), resolve());
    response.on('drain', go).on('close', go);
  });
}
