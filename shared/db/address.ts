// A database's URL is read here alone, with the meaning that PostgreSQL's own programs give it. The
// driver reads `sslmode` differently, so it is handed the result.
import { readFileSync } from 'node:fs';
import type { ConnectionOptions } from 'node:tls';
import pg from 'pg';
import { TmError, messageOf } from '../contract/errors.js';

const modes = ['disable', 'prefer', 'require', 'verify-ca', 'verify-full'] as const;

/** The driver's own words, and `allow`, which differs from `prefer` only in what is tried first. */
const otherModes: Record<string, string> = {
  allow: 'prefer',
  'no-verify': 'require',
  true: 'verify-full',
  1: 'verify-full',
  false: 'disable',
  0: 'disable',
};

const tlsParameter = /^(ssl(mode|rootcert|cert|key|negotiation)?|uselibpqcompat)=/;

export interface Address {
  /** Without what it says of TLS. */
  url: string;
  mode: (typeof modes)[number];
  /** Paths. With no `rootCert`, `verify-full` trusts the authorities that Node does. */
  rootCert?: string;
  cert?: string;
  key?: string;
  negotiation?: string;
  channelBinding?: string;
}

export function readAddress(given: string): Address {
  const [, start, query = ''] = /^([^?]*)(?:\?(.*))?$/s.exec(given) ?? [];
  const kept = query.split('&').filter((pair) => pair && !tlsParameter.test(pair));
  const url = `${start}${kept.length > 0 ? '?' : ''}${kept.join('&')}`;
  const parameters = new URLSearchParams(query);
  const inUrl = (name: string) => parameters.getAll(name).at(-1) || undefined;
  const read = (name: string) => inUrl(name) ?? (process.env[`PG${name.toUpperCase()}`] || undefined);

  const negotiation = read('sslnegotiation');
  const impliesTls = negotiation === 'direct' || ['sslrootcert', 'sslcert', 'sslkey'].some(inUrl);
  const word =
    inUrl('sslmode') ?? inUrl('ssl') ?? (impliesTls ? 'verify-full' : read('sslmode')) ?? 'disable';
  const asked = modes.find((mode) => mode === (otherModes[word] ?? word));
  if (!asked)
    throw new TmError(
      'invalid_config',
      `The database's sslmode is "${word}". Use one of ${modes.join(', ')}.`,
    );
  // A Unix socket has no TLS.
  if (asked === 'disable' || endpointOf(url).host.startsWith('/')) return { url, mode: 'disable' };

  const authority = word === 'no-verify' ? undefined : read('sslrootcert');
  const rootCert = authority === 'system' ? undefined : authority;
  let mode = asked;
  if (rootCert && mode === 'require') mode = 'verify-ca';
  // A public authority signs for anybody, so its word alone proves nothing.
  if (!rootCert && (mode === 'verify-ca' || authority)) mode = 'verify-full';
  const [cert, key, channelBinding] = [read('sslcert'), read('sslkey'), inUrl('channel_binding')];
  return { url, mode, rootCert, cert, key, negotiation, channelBinding };
}

/** Where the driver would connect, and as whom, with its defaults filled in. */
export function endpointOf(url: string) {
  try {
    const { host, port, user, password, database, connectionParameters } = new pg.Client({
      connectionString: url,
      ssl: false,
      sslnegotiation: 'postgres',
    }) as pg.Client & { connectionParameters: { options?: string } };
    return { host, port, user, password, database, options: connectionParameters.options };
  } catch {
    // The cause would quote the password.
    throw new TmError(
      'invalid_config',
      "The database's URL cannot be read. Percent-encode any of / ? # % in its password.",
    );
  }
}

export function clientConfig(given: string, name: string, timeoutMs: number): pg.ClientConfig {
  const address = readAddress(given);
  return {
    connectionString: address.url,
    ssl: address.mode !== 'disable' && tlsOptions(address),
    sslnegotiation: (address.negotiation ?? 'postgres') as 'postgres' | 'direct',
    enableChannelBinding: ['prefer', 'require'].includes(address.channelBinding ?? ''),
    application_name: name,
    keepAlive: true,
    // The system's own delay is two hours.
    keepAliveInitialDelayMillis: timeoutMs,
    connectionTimeoutMillis: timeoutMs,
  };
}

/** Whether to try again without TLS after this error. */
export function fallsBackToPlain(url: string, error: unknown): boolean {
  return /does not support SSL/.test(messageOf(error)) && readAddress(url).mode === 'prefer';
}

function tlsOptions({ mode, rootCert, cert, key }: Address): ConnectionOptions {
  return {
    ca: readPem('sslrootcert', rootCert),
    cert: readPem('sslcert', cert),
    key: readPem('sslkey', key),
    rejectUnauthorized: mode === 'verify-full' || rootCert !== undefined,
    ...(mode !== 'verify-full' && { checkServerIdentity: () => undefined }),
  };
}

function readPem(parameter: string, path?: string): string | undefined {
  try {
    return path && readFileSync(path, 'utf8');
  } catch (cause) {
    const message = `Cannot read the database's ${parameter} (${messageOf(cause)}). Check the path in its URL.`;
    throw new TmError('invalid_config', message, { cause });
  }
}
