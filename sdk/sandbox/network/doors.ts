// The sockets through which one attempt's sandbox reaches anything at all. They close with the attempt.
import { once } from 'node:events';
import type { Server, Socket } from 'node:net';
import { join } from 'node:path';
import { createGateway } from '../../gateway/gateway.js';
import type { Attempt } from '../../worker/wrapper.js';
import { type Host, isLoopbackName } from './hosts.js';
import { createProxy, relayTo } from './proxy.js';

/** On the sandbox's own loopback, below the ports that the system hands out. */
const ownPorts = { proxy: 19_871, gateway: 19_872 };
const mostConnections = 256;

export const socketName = (port: number) => `${port}.sock`;

export async function openDoors(
  folder: string,
  { client, job }: Pick<Attempt, 'client'> & { job: Pick<Attempt['job'], 'chain' | 'meter'> },
  rules: Host[],
  onRefused: (host: Host) => void,
) {
  const servers = new Map<number, Server>([[ownPorts.proxy, createProxy(rules, onRefused)]]);
  for (const { name, port } of rules)
    if (port && isLoopbackName(name)) servers.set(port, relayTo(port, name));
  const meterPort = Number(job.meter && new URL(job.meter.url).port);
  if (meterPort) servers.set(meterPort, relayTo(meterPort, '127.0.0.1'));
  const gateway = client && createGateway(client.connection, job.chain);
  if (gateway) servers.set(ownPorts.gateway, gateway.server);

  const sockets = new Set<Socket>();
  function close(): void {
    for (const server of servers.values()) server.close();
    for (const socket of sockets) socket.destroy();
  }
  try {
    for (const [port, server] of servers) {
      server.maxConnections = mostConnections;
      server.on('connection', (socket) => sockets.add(socket.on('close', () => sockets.delete(socket))));
      await once(server.listen(join(folder, socketName(port))), 'listening');
    }
  } catch (error) {
    close();
    throw error;
  }

  const [proxy, direct] = [`http://127.0.0.1:${ownPorts.proxy}`, 'localhost,127.0.0.1,::1'];
  const proxies = { http_proxy: proxy, https_proxy: proxy, no_proxy: direct };
  const inCapitals = Object.entries(proxies).map(([name, value]) => [name.toUpperCase(), value] as const);
  return {
    ports: [...servers.keys()],
    /** Node reads the others only when it is told to. */
    proxyVariables: { ...proxies, ...Object.fromEntries(inCapitals), NODE_USE_ENV_PROXY: '1' },
    tmVariables: gateway?.variablesAt(ownPorts.gateway),
    close,
  };
}
export type Doors = Awaited<ReturnType<typeof openDoors>>;
