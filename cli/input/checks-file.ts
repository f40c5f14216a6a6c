import { dirname, resolve } from 'node:path';
import type { Checks } from '../../sdk/config/check-settings.js';
import type { LocalOptions } from '../../sdk/config/local-config.js';

/** The local config's checks, and over them the file's. */
export async function readChecksFile(path: string, local: LocalOptions): Promise<Checks> {
  const { checkSettings } = await import('../../sdk/config/check-settings.js');
  const { readConfigFile } = await import('../../sdk/config/config-file.js');
  const { loadLocalConfig } = await import('../../sdk/config/local-config.js');
  const checks = await readConfigFile(path, checkSettings);
  for (const check of Object.values(checks)) check.cwd &&= resolve(dirname(path), check.cwd);
  return { ...(await loadLocalConfig(local)).checks, ...checks };
}
