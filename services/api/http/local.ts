// A server with no registration key trusts its own machine, and nothing that may have come through it.
import type { IncomingMessage } from 'node:http';
import { BlockList, isIP } from 'node:net';
import { TmError } from '../../../shared/contract/errors.js';
import type { Settings } from '../../../shared/platform/settings.js';

const loopback = new BlockList();
loopback.addSubnet('127.0.0.0', 8);
loopback.addAddress('::1', 'ipv6');

export function isLoopback(host = ''): boolean {
  const family = isIP(host);
  return family === 0
    ? host.toLowerCase() === 'localhost'
    : loopback.check(host, family === 4 ? 'ipv4' : 'ipv6');
}

export function requireKeyOffLoopback({ host, registrationKey }: Settings): void {
  if (registrationKey || isLoopback(host)) return;
  throw new TmError(
    'invalid_config',
    `Anyone who reaches ${host} could register. Set TM_REGISTRATION_KEY to a long random string, or listen on 127.0.0.1.`,
  );
}

/** What shows that a proxy, another machine or another site's page sent the request, if anything does. */
export function foreignSign({ headers, socket }: IncomingMessage): string | undefined {
  const { host = '', origin } = headers;
  const forwarding = Object.keys(headers).find((name) =>
    /^(forwarded$|x-forwarded-|x-real-ip$|via$)/.test(name),
  );
  if (forwarding) return `the header ${forwarding}`;
  if (!isLoopback(host.replace(/:\d+$/, '').replace(/^\[(.*)\]$/, '$1'))) return 'a foreign Host';
  if (origin !== undefined && origin !== `http://${host}`) return 'a foreign Origin';
  return isLoopback(socket.remoteAddress) ? undefined : "another machine's address";
}
