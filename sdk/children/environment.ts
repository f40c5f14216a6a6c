/** What would let a child act as this identity or reach the server's stores. No child is ever given these. */
export const credentialVariables: readonly string[] = [
  'TM_TOKEN',
  'TM_SERVER',
  'TM_PROFILE',
  'TM_CONFIG_DIR',
  'TM_REGISTRATION_KEY',
  'TM_METRICS_KEY',
  'TM_WEBHOOK_SECRET',
  'TM_TELEGRAM_TOKEN',
  'TM_LISTEN_DATABASE_URL',
  'DATABASE_URL',
  'POSTGRES_PASSWORD',
  'PGPASSWORD',
  'S3_ACCESS_KEY_ID',
  'S3_SECRET_ACCESS_KEY',
];

/** Marks all that one child starts, so that it can be found and ended. A child's own children get a new one, or none. */
export const markVariable = 'TM_RUN';

export function withoutCredentials(env: NodeJS.ProcessEnv = process.env): Record<string, string> {
  return pickVariables(Object.keys(env), env);
}

/** Those of the named variables that are set and are no credential. */
export function pickVariables(
  names: readonly string[],
  env: NodeJS.ProcessEnv = process.env,
): Record<string, string> {
  const picked: Record<string, string> = {};
  for (const name of names) {
    const value = env[name];
    const isWithheld = credentialVariables.includes(name) || name === markVariable;
    if (typeof value === 'string' && !isWithheld) picked[name] = value;
  }
  return picked;
}
