// The settings of the server that `tm up` runs, as the variables that `tm serve` reads.
import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { isIPv6 } from 'node:net';
import { resolve } from 'node:path';
import { isLoopback } from '../../services/api/http/local.js';
import { clusterFolder, runningClusterUrl } from '../../shared/cluster/postmaster.js';
import { defaultDataDirectory } from '../../shared/installation/data-directory.js';
import { loadSettings, settingsSchema } from '../../shared/platform/settings.js';

export interface EmbeddedFlags {
  host?: string;
  port?: string;
  publicUrl?: string;
  dataDir?: string;
}

export type ServerVariables = Record<string, string>;

// In a developer's shell, DATABASE_URL is most often that of their own application.
const settingVariables = Object.values(settingsSchema)
  .map((setting) => (setting as { env: string }).env)
  .filter((name) => !name.endsWith('DATABASE_URL'));

/** Each connection is a PostgreSQL process of 2 to 3 MB. */
const forOnePerson = { TM_POOL_SIZE: '4' };

/** What was kept from the last start, then the environment, then the flags. */
export function serverVariables(kept: ServerVariables, flags: EmbeddedFlags): ServerVariables {
  const { host: TM_HOST, port: TM_PORT, publicUrl: TM_PUBLIC_URL, dataDir: TM_DATA_DIR } = flags;
  const inherited = [...settingVariables, 'TM_POSTGRES_BIN'].map((name) => [
    name,
    process.env[name] || undefined,
  ]);
  const given = [...inherited, ...Object.entries({ TM_HOST, TM_PORT, TM_PUBLIC_URL, TM_DATA_DIR })];
  const variables = {
    ...forOnePerson,
    ...kept,
    ...Object.fromEntries(given.filter(([, value]) => value !== undefined)),
  } as ServerVariables;
  const { host, port, dataDir, publicUrl, registrationKey } = loadSettings({}, variables);
  // Without a key, the server refuses whatever comes from another machine or through a proxy.
  if (!registrationKey && (publicUrl || !isLoopback(host)))
    variables.TM_REGISTRATION_KEY = randomBytes(24).toString('base64url');
  return {
    ...variables,
    TM_HOST: host,
    TM_PORT: String(port),
    TM_DATA_DIR: resolve(dataDir || defaultDataDirectory()),
  };
}

/** Where this machine reaches that server. */
export function localUrl({ TM_HOST = '', TM_PORT }: ServerVariables): string {
  const host = ['0.0.0.0', '::'].includes(TM_HOST) ? '127.0.0.1' : TM_HOST;
  return new URL(`http://${isIPv6(host) ? `[${host}]` : host}:${TM_PORT}`).origin;
}

export function isOnThisMachine(url: string): boolean {
  return url.startsWith('http:') && isLoopback(new URL(url).hostname.replace(/^\[(.*)\]$/, '$1'));
}

export const holdsData = ({ TM_DATA_DIR = '' }: ServerVariables) => existsSync(clusterFolder(TM_DATA_DIR));

export const isInUse = async ({ TM_DATA_DIR = '' }: ServerVariables) =>
  (await runningClusterUrl(TM_DATA_DIR)) !== undefined;
