// Which hosts a sandboxed program may reach.
import { BlockList, isIP } from 'node:net';
import { networkInterfaces } from 'node:os';
import { TmError } from '../../../shared/contract/errors.js';

export interface Host {
  /** In lower case. A rule's may begin with `*.`, for all names below that. */
  name: string;
  /** A rule with none is for the web's two. */
  port?: number;
}

const webPorts = [80, 443];

/** Nothing unless the text is a name or an address, with or without a port. */
export function readHost(text: string): Host | undefined {
  const [, name = '', port] = /^(\[[\da-f:.]+\]|[^\s:/@?#\\*%]{1,253})(?::(\d{1,5}))?$/i.exec(text) ?? [];
  const hostname = URL.parse(`http://${name}`)?.hostname.replace(/^\[|\]$|\.$/g, '');
  if (!hostname || !/^[\w.:-]+$/.test(hostname) || Number(port) < 1 || Number(port) > 65535) return undefined;
  return { name: hostname, ...(port && { port: Number(port) }) };
}

export function describeHost({ name, port }: Host): string {
  const host = name.includes(':') ? `[${name}]` : name;
  return port === undefined || webPorts.includes(port) ? host : `${host}:${port}`;
}

export const isLoopbackName = (name: string) => name === 'localhost' || name === '127.0.0.1';

/** Throws, with the mend, for what is not understood. */
export function parseRule(typed: string): Host {
  const text = typed.trim();
  const below = text.startsWith('*.');
  const host = readHost(below ? text.slice(2) : text);
  const refuse = (fault: string) =>
    new TmError('invalid_config', `--allow-host ${JSON.stringify(typed)} ${fault}.`);
  if (!host || (below && (isIP(host.name) || !host.name.includes('.'))))
    throw refuse(
      'is not understood. Give a host alone, such as example.com, *.example.com or example.com:8443',
    );
  if (isLoopbackName(host.name) && (host.port ?? 0) < 1024)
    throw refuse('needs a port from 1024 up, such as localhost:5432');
  return below ? { ...host, name: `*.${host.name}` } : host;
}

export function isAllowed(rules: Host[], { name, port = 0 }: Host): boolean {
  return rules.some(
    (rule) =>
      (rule.name.startsWith('*.') ? name.endsWith(rule.name.slice(1)) : name === rule.name) &&
      (rule.port === undefined ? webPorts.includes(port) : port === rule.port),
  );
}

/** This machine and its link, where a cloud keeps credentials. No name may lead there: only an address can. */
export function isNearby(address: string): boolean {
  const near = new BlockList();
  for (const network of ['0.0.0.0', '127.0.0.0']) near.addSubnet(network, 8);
  near.addSubnet('169.254.0.0', 16);
  near.addSubnet('::', 127, 'ipv6');
  near.addSubnet('fe80::', 10, 'ipv6');
  const familyOf = (one: string) => (isIP(one) === 6 ? 'ipv6' : 'ipv4');
  for (const own of Object.values(networkInterfaces()).flat())
    if (own) near.addAddress(own.address, familyOf(own.address));
  return near.check(address, familyOf(address));
}
