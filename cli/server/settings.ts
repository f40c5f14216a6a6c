import { homedir } from 'node:os';
import { dirname, resolve } from 'node:path';
import { defaultDataDirectory } from '../../shared/installation/data-directory.js';
import { TmError } from '../../shared/contract/errors.js';
import {
  type GivenSettings,
  type Settings,
  loadSettings,
  settingsFile,
} from '../../shared/platform/settings.js';
import type { Context } from '../framework/context.js';

export interface ServerFlags {
  settings?: string;
  host?: string;
  port?: string;
  publicUrl?: string;
  dataDir?: string;
}

export async function readSettings(
  { globals }: Context,
  flags: ServerFlags,
  defaults: GivenSettings = {},
): Promise<Settings> {
  // Passed over in silence, such a file would leave the server without its key or its data.
  if (globals.config !== undefined)
    throw new TmError(
      'usage',
      "--config is a worker's local config. Give the server's file with --settings.",
    );
  const { settings: path = process.env.TM_SETTINGS, host, port, publicUrl, dataDir } = flags;
  const file = path ? await readFile(path) : {};
  const settings = loadSettings({ host, port, publicUrl, dataDir }, process.env, { ...defaults, ...file });
  return { ...settings, dataDir: resolve(settings.dataDir || defaultDataDirectory()) };
}

async function readFile(path: string): Promise<GivenSettings> {
  const { readConfigFile } = await import('../../sdk/config/config-file.js');
  const given = await readConfigFile(path, settingsFile, { isSettled: true });
  // So that the server finds the same data, wherever it is started from.
  if (typeof given.dataDir === 'string' && given.dataDir !== '')
    given.dataDir = resolve(dirname(path), given.dataDir.replace(/^~(?=\/|$)/, homedir));
  return given;
}
