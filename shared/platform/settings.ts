import convict from 'convict';
import { z } from 'zod';
import { TmError, messageOf } from '../contract/errors.js';
import { defaults, limits } from '../contract/limits.js';
import { strict } from '../contract/validate.js';

export interface Settings {
  host: string;
  port: number;
  publicUrl: string;
  dataDir: string;
  databaseUrl: string;
  listenDatabaseUrl: string;
  poolSize: number;
  preparedStatements: boolean;
  databaseTimeoutSeconds: number;
  registrationKey: string;
  metricsKey: string;
  requestsPerSecond: number;
  registrationsPerMinute: number;
  waitsPerIdentity: number;
  trustedProxies: number;
  maxFileMb: number;
  filesPerMessage: number;
  fileQuotaMb: number;
  keepAttemptsHours: number;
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

convict.addFormat({
  name: 'postgres-url',
  validate(value: unknown) {
    if (typeof value !== 'string' || !/^(postgres(ql)?:\/\/|$)/.test(value))
      throw new Error('must have the form postgresql://USER:PASSWORD@HOST:PORT/DATABASE');
  },
});
convict.addFormat({
  name: 'address',
  validate(value: unknown) {
    // Node takes an empty address to mean every interface.
    if (typeof value !== 'string' || !/^[\w.:%-]+$/.test(value))
      throw new Error('must be an IP address or a host name');
  },
});
convict.addFormat({
  name: 'web-url',
  validate(value: unknown) {
    const isPlain = typeof value === 'string' && /^https?:\/\/[^\s?#@]+$/i.test(value) && URL.canParse(value);
    if (value !== '' && !isPlain) throw new Error('must be an address such as https://tm.example.com');
  },
});

const whole = (min: number, max: number) => ({ format: 'whole', min, max });
const secret = { format: String, default: '', sensitive: true };
const secretUrl = { ...secret, format: 'postgres-url' };

export const settingsSchema: convict.Schema<Settings> = {
  host: { doc: 'The address to listen on', format: 'address', default: '127.0.0.1', env: 'TM_HOST' },
  port: {
    doc: 'The port to listen on; 0 picks a free one',
    ...whole(0, 65_535),
    default: defaults.port,
    env: 'TM_PORT',
  },
  publicUrl: {
    doc: 'The address by which others reach the server, for invitations and links',
    format: 'web-url',
    default: '',
    env: 'TM_PUBLIC_URL',
  },
  dataDir: { doc: "The private PostgreSQL's folder", format: String, default: '', env: 'TM_DATA_DIR' },
  databaseUrl: { doc: 'The PostgreSQL to use in place of a private one', ...secretUrl, env: 'DATABASE_URL' },
  listenDatabaseUrl: {
    doc: 'A direct URL for LISTEN, when the other is a pooler',
    ...secretUrl,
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
  databaseTimeoutSeconds: {
    doc: 'How long a statement, a lock or a connection is waited for',
    ...whole(1, 600),
    default: defaults.databaseTimeoutSeconds,
    env: 'TM_DATABASE_TIMEOUT_SECONDS',
  },
  registrationKey: { doc: 'When set, creating an identity needs it', ...secret, env: 'TM_REGISTRATION_KEY' },
  metricsKey: { doc: "The bearer token that opens the API's /metrics", ...secret, env: 'TM_METRICS_KEY' },
  requestsPerSecond: {
    doc: 'Requests that one token may make of one API replica in a second',
    ...whole(1, 1_000_000),
    default: 10_000,
    env: 'TM_REQUESTS_PER_SECOND',
  },
  registrationsPerMinute: {
    doc: 'Registrations that one address may try at one API replica in a minute',
    ...whole(1, 1_000_000),
    default: 600,
    env: 'TM_REGISTRATIONS_PER_MINUTE',
  },
  waitsPerIdentity: {
    doc: 'Waiting requests that one identity may have at one API replica, and as many sockets',
    ...whole(1, 1_000_000),
    default: 256,
    env: 'TM_WAITS_PER_IDENTITY',
  },
  trustedProxies: {
    doc: "Proxies in front of the API, whose X-Forwarded-For gives the client's address",
    ...whole(0, 10),
    default: 0,
    env: 'TM_TRUSTED_PROXIES',
  },
  maxFileMb: {
    doc: 'Megabytes of one file',
    ...whole(1, 100_000),
    default: 100,
    env: 'TM_MAX_FILE_MB',
  },
  filesPerMessage: {
    doc: 'Files of one message',
    ...whole(1, limits.mostFilesPerMessage),
    default: 16,
    env: 'TM_FILES_PER_MESSAGE',
  },
  fileQuotaMb: {
    doc: "Megabytes of all of one identity's files; 0 turns files off",
    ...whole(0, 1_000_000_000),
    default: 5000,
    env: 'TM_FILE_QUOTA_MB',
  },
  keepAttemptsHours: {
    doc: "How long an ended attempt's row is kept",
    ...whole(1, 87_600),
    default: 168,
    env: 'TM_KEEP_ATTEMPTS_HOURS',
  },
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

export type GivenSettings = Partial<Record<keyof Settings, unknown>>;

/** Defaults, then a file's values, the environment and flags. An empty variable counts as unset. */
export function loadSettings(
  flags: GivenSettings = {},
  environment = process.env,
  file: GivenSettings = {},
): Settings {
  const env = Object.fromEntries(Object.entries(environment).filter(([, value]) => value !== ''));
  const config = convict(settingsSchema, { env, args: [] });
  config.load(file);
  for (const [key, value] of Object.entries(flags)) if (value !== undefined) config.set(key, value);
  try {
    config.validate({ allowed: 'strict' });
  } catch (error) {
    const faults = messageOf(error).replace(/^\w+(?=:)/gm, (key) => {
      const { env: variable } = settingsSchema[key as keyof Settings] as convict.SchemaObj;
      return `${key} (${variable})`;
    });
    throw new TmError('invalid_config', `Bad setting ${faults.replaceAll('\n', '; ')}`, { cause: error });
  }
  return config.getProperties();
}

/** A settings file. Each value is checked on its own, so that a fault has a place in the file. */
export const settingsFile = strict(
  Object.fromEntries(
    Object.entries(settingsSchema).map(([key, setting]) => [
      key,
      ((setting as convict.SchemaObj).format === String ? z.string('must be text') : z.unknown())
        .superRefine((value, context) => {
          try {
            loadSettings({ [key]: value }, {});
          } catch (error) {
            context.addIssue(messageOf((error as Error).cause ?? error).replace(`${key}: `, ''));
          }
        })
        .optional(),
    ]),
  ),
);
