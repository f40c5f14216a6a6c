// The sandbox's way out: an HTTP proxy that leads to the allowed hosts, and a plain relay to one port.
import { lookup } from 'node:dns/promises';
import { once } from 'node:events';
import { type IncomingMessage, type ServerResponse, createServer, request } from 'node:http';
import { type Server, type Socket, connect, createServer as createRelay, isIP } from 'node:net';
import type { Duplex } from 'node:stream';
import { messageOf } from '../../../shared/contract/errors.js';
import { type Host, describeHost, isAllowed, isLoopbackName, isNearby, readHost } from './hosts.js';

class NotAllowed extends Error {}

function join(near: Duplex, far: Duplex): void {
  near.on('error', () => undefined).on('close', () => far.destroy());
  far.on('error', () => near.destroy());
  near.pipe(far).pipe(near);
}

export function relayTo(port: number, host: string): Server {
  return createRelay({ allowHalfOpen: true }, (near) =>
    join(near, connect({ port, host, allowHalfOpen: true, noDelay: true })),
  );
}

export function createProxy(rules: Host[], onRefused: (host: Host) => void): Server {
  /** A name is looked up only once it is allowed, since a look-up alone can carry a secret out. */
  async function reach(text: string): Promise<Socket> {
    const host = readHost(text);
    if (!host?.port) throw new NotAllowed('That is no host and port.');
    const { name, port } = host;
    if (!isAllowed(rules, host)) {
      onRefused(host);
      const described = describeHost(host);
      throw new NotAllowed(
        `The sandbox does not allow ${described}. The operator can: --allow-host ${described}`,
      );
    }
    const found = await lookup(name, { all: true });
    const addresses = found.filter(({ address }) => isIP(name) || isLoopbackName(name) || !isNearby(address));
    if (addresses.length === 0)
      throw new NotAllowed(`${name} leads to this machine. Allow it by its address.`);
    const socket = connect({
      host: name,
      port,
      allowHalfOpen: true,
      autoSelectFamily: true,
      lookup: (_name, _options, give) => give(null, addresses),
    });
    await once(socket, 'connect');
    return socket;
  }

  const statusOf = (error: unknown) => (error instanceof NotAllowed ? 403 : 502);

  async function forward(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const url = URL.parse(incoming.url ?? '');
    if (url?.protocol !== 'http:')
      throw new NotAllowed('This is a proxy: give a whole http address, or CONNECT.');
    const socket = await reach(`${url.hostname}:${url.port || 80}`);
    if (response.destroyed) return void socket.destroy();
    response.once('close', () => socket.destroy());
    const kept = Object.entries(incoming.headers).filter(([name]) => !name.startsWith('proxy-'));
    const headers = { ...Object.fromEntries(kept), host: url.host, connection: 'close' };
    const outgoing = request(url, { method: incoming.method, headers, createConnection: () => socket });
    incoming.pipe(outgoing.on('error', () => response.destroy()));
    const [reply] = (await once(outgoing, 'response')) as [IncomingMessage];
    response.writeHead(reply.statusCode ?? 502, reply.headers);
    reply.on('error', () => response.destroy()).pipe(response);
  }

  return createServer({ requestTimeout: 0 }, (incoming, response) => {
    forward(incoming, response).catch((error: unknown) => {
      if (response.headersSent) response.destroy();
      else response.writeHead(statusOf(error)).end(`${messageOf(error)}\n`);
    });
  }).on('connect', ({ url = '' }, near, head) => {
    near.on('error', () => undefined);
    reach(url).then(
      (far) => {
        if (near.destroyed) return void far.destroy();
        near.write('HTTP/1.1 200 Connected\r\n\r\n');
        far.write(head);
        join(near, far);
      },
      (error: unknown) => void near.end(`HTTP/1.1 ${statusOf(error)} Refused\r\n\r\n${messageOf(error)}\n`),
    );
  });
}
