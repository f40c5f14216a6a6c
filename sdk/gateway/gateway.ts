// How the `tm` of a job's program reaches the server: through the worker, as the agent, within the job's chain.
import { randomBytes } from 'node:crypto';
import http, { type IncomingMessage, type ServerResponse } from 'node:http';
import https from 'node:https';
import { TmError, messageOf } from '../../shared/contract/errors.js';
import { limits } from '../../shared/contract/limits.js';
import { type EndpointName, routes } from '../../shared/contract/routes.js';
import type { Connection } from '../connection/connection.js';

/** These start work, so they are put into the job's chain whatever they say. */
const chained: EndpointName[] = [
  'messages.send',
  'projects.open',
  'projects.plan',
  'schedules.add',
  'requests.answer',
];

/** Nothing that touches a lease, a policy, a token or a contact. */
const otherWrites: EndpointName[] = [
  ...(['inbox.ack', 'questions.cancel', 'notes.write', 'notes.delete', 'files.upload'] as const),
  ...(['tasks.add', 'tasks.update', 'tasks.complete', 'tasks.drop', 'schedules.remove'] as const),
];

/** Reads that are no GET. */
const otherReads: EndpointName[] = ['messages.search'];

const names = Object.keys(routes) as EndpointName[];
const permitted = names
  .filter(
    (name) => routes[name].method === 'GET' || [...otherReads, ...chained, ...otherWrites].includes(name),
  )
  .map((name) => ({
    name,
    ...routes[name],
    pattern: new RegExp(`^${routes[name].path.replace(/:\w+/g, '[^/]+')}$`),
  }));

/** A proxy before the server might read these as steps to another route. */
const misleading = /%2f|%5c|\\|\/(\.|%2e){1,2}(\/|$)/i;
const passedHeaders = ['content-type', 'content-length', 'accept', 'range'];

const forbidden = (what: string) => new TmError('forbidden', `${what} from inside a job.`);

async function inChain(incoming: IncomingMessage, chain: string): Promise<string> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of incoming as AsyncIterable<Buffer>) {
    if ((bytes += chunk.length) > limits.requestBytes)
      throw new TmError('request_too_large', `The request is larger than ${limits.requestBytes} bytes.`);
    chunks.push(chunk);
  }
  const input = JSON.parse(Buffer.concat(chunks).toString()) as Record<string, unknown>;
  if (input.cron !== undefined)
    throw forbidden("A cron schedule would outlive the job's chain, so none can be added");
  return JSON.stringify({ ...input, chain });
}

/** `variablesAt` gives those with which a `tm` finds the gateway at that port of its loopback. */
export function createGateway(connection: Connection, chain: string) {
  const token = `tm-attempt-${randomBytes(24).toString('hex')}`;

  async function forward(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method, url = '' } = incoming;
    if (incoming.headers.authorization !== `Bearer ${token}`)
      throw new TmError('unauthenticated', "Inside a job, only this attempt's token is taken.");
    const [path = ''] = url.split(/[?#]/);
    const route = permitted.find((one) => one.method === method && one.pattern.test(path));
    if (!route || misleading.test(path)) throw forbidden('This cannot be done');
    const body = chained.includes(route.name) ? await inChain(incoming, chain) : undefined;

    const given = Object.entries(incoming.headers).filter(([name]) => passedHeaders.includes(name));
    const headers = {
      ...Object.fromEntries(given),
      ...connection.authorization(),
      ...(body && { 'content-type': 'application/json', 'content-length': Buffer.byteLength(body) }),
    };
    const target = connection.server + (body ? path : url);
    const outgoing = (target.startsWith('https:') ? https : http).request(target, { method, headers });
    response.once('close', () => response.writableFinished || outgoing.destroy());
    // To the caller it is then as if the server itself could not be reached.
    outgoing.on('error', () => response.destroy());
    outgoing.on('response', (reply) => {
      response.writeHead(reply.statusCode ?? 502, reply.headers);
      reply.on('error', () => response.destroy()).pipe(response);
    });
    if (body) outgoing.end(body);
    else incoming.pipe(outgoing);
  }

  const server = http.createServer({ requestTimeout: 0 }, (incoming, response) => {
    forward(incoming, response).catch((error: unknown) => {
      const refusal = error instanceof TmError ? error : new TmError('invalid_request', messageOf(error));
      response
        .writeHead(refusal.kind.status ?? 400, { 'content-type': 'application/json' })
        .end(JSON.stringify(refusal));
    });
  });
  const variablesAt = (port: number) => ({
    TM_SERVER: `http://127.0.0.1:${port}`,
    TM_TOKEN: token,
    TM_CHAIN: chain,
  });
  return { server, variablesAt };
}
