import convict from 'convict';
import { TmError, messageOf } from '../contract/errors.js';
import { defaults } from '../contract/limits.js';

export interface Settings {
  host: string;
  port: number;
  dataDir: string;
  databaseUrl: string;
  listenDatabaseUrl: string;
  poolSize: number;
  preparedStatements: boolean;
  registrationKey: string;
  leaseSeconds: number;
  grantSeconds: number;
  sweepMs: number;
  logLevel: string;
}

// convict's own formats read "10s" as 10, and "no" and "0" as true.
convict.addFormat({
  name: 'whole',
  coerce: (value: string) => (/^\d+$/.test(value) ? Number(value) : value),
  validate(value: unknown, schema) {
    const { min, max } = schema as unknown as { min: number; max: number };
    if (!Number.isInteger(value) || (value as number) < min || (value as number) > max) {
      throw new Error(`must be a whole number from ${min} to ${max}`);
    }
  },
});
convict.addFormat({
  name: 'switch',
  coerce: (value: string) => ({ true: true, false: false })[value.toLowerCase()] ?? value,
  validate(value: unknown) {
    if (typeof value !== 'boolean') throw new Error('must be true or false');
  },
});

const whole = (min: number, max: number) => ({ format: 'whole', min, max });
const secret = { format: String, default: '', sensitive: true };

export const settingsSchema: convict.Schema<Settings> = {
  host: { doc: 'The address to listen on', format: String, default: '127.0.0.1', env: 'TM_HOST' },
  port: {
    doc: 'The port to listen on; 0 picks a free one',
    ...whole(0, 65_535),
    default: defaults.port,
    env: 'TM_PORT',
  },
  dataDir: { doc: "The private PostgreSQL's folder", format: String, default: '', env: 'TM_DATA_DIR' },
  databaseUrl: { doc: 'The PostgreSQL to use in place of a private one', ...secret, env: 'DATABASE_URL' },
  listenDatabaseUrl: {
    doc: 'A direct URL for LISTEN, when the other is a pooler',
    ...secret,
    env: 'TM_LISTEN_DATABASE_URL',
  },
  poolSize: {
    doc: 'Database connections of each service',
    ...whole(2, 200),
    default: 10,
    env: 'TM_POOL_SIZE',
  },
  preparedStatements: {
    doc: 'Set it to false behind PgBouncer in transaction mode',
    format: 'switch',
    default: true,
    env: 'TM_PREPARED_STATEMENTS',
  },
  registrationKey: { doc: 'When set, creating an identity needs it', ...secret, env: 'TM_REGISTRATION_KEY' },
  leaseSeconds: {
    doc: 'How long a lease runs unrenewed',
    ...whole(1, 3600),
    default: 30,
    env: 'TM_LEASE_SECONDS',
  },
  grantSeconds: {
    doc: 'How long claims go on without a dispatcher',
    ...whole(1, 3600),
    default: 30,
    env: 'TM_GRANT_SECONDS',
  },
  sweepMs: {
    doc: 'How often a service looks for work that it was not told of',
    ...whole(20, 60_000),
    default: 1000,
    env: 'TM_SWEEP_MS',
  },
  logLevel: {
    doc: 'The least level that is logged',
    format: ['debug', 'info', 'warn', 'error', 'silent'],
    default: 'info',
    env: 'TM_LOG_LEVEL',
  },
};

/** Defaults, then the environment, then flags. An empty variable counts as unset. */
export function loadSettings(
  flags: Partial<Record<keyof Settings, unknown>> = {},
  environment = process.env,
): Settings {
  const env = Object.fromEntries(Object.entries(environment).filter(([, value]) => value !== ''));
  const config = convict(settingsSchema, { env, args: [] });
  for (const [key, value] of Object.entries(flags)) if (value !== undefined) config.set(key, value);
  try {
    config.validate({ allowed: 'strict' });
  } catch (error) {
    throw new TmError('invalid_config', `Bad setting: ${messageOf(error).replaceAll('\n', '; ')}`);
  }
  return config.getProperties();
}
