import { homedir } from 'node:os';
import { dirname, resolve } from 'node:path';
import { defaultDataDirectory } from '../../shared/contract/data-directory.js';
import {
  type GivenSettings,
  type Settings,
  loadSettings,
  settingsFile,
} from '../../shared/platform/settings.js';

export interface ServerFlags {
  config?: string;
  host?: string;
  port?: string;
  dataDir?: string;
}

export async function readSettings(flags: ServerFlags): Promise<Settings> {
  const { config = process.env.TM_SERVER_CONFIG, host, port, dataDir } = flags;
  const settings = loadSettings({ host, port, dataDir }, process.env, config ? await readFile(config) : {});
  return { ...settings, dataDir: resolve(settings.dataDir || defaultDataDirectory()) };
}

async function readFile(path: string): Promise<GivenSettings> {
  const { readConfigFile } = await import('../../sdk/config-file.js');
  const given = await readConfigFile(path, settingsFile);
  // So that the server finds the same data, wherever it is started from.
  if (typeof given.dataDir === 'string' && given.dataDir !== '')
    given.dataDir = resolve(dirname(path), given.dataDir.replace(/^~(?=\/|$)/, homedir));
  return given;
}
