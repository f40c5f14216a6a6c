// The operator's settings for this machine. No server and no message can change them.
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { z } from 'zod';
import { TmError } from '../../shared/contract/errors.js';
import { strict } from '../../shared/contract/validate.js';
import { execSettings, processSettings, withEnvironment } from './exec-settings.js';
import { checkSettings } from './check-settings.js';
import { guardingPath } from './guarding-path.js';
import { priceSettings } from './price-settings.js';
import { configDirectory } from './profiles.js';

/** In YAML, a section whose lines are all commented out is null. */
function section<Schema extends z.ZodType>(schema: Schema) {
  return z.preprocess((value) => value ?? {}, schema);
}

export const localConfig = strict({
  tools: section(strict({ exec: section(execSettings), process: section(processSettings) })),
  checks: section(checkSettings),
  prices: section(priceSettings),
});
export type LocalConfig = z.output<typeof localConfig>;

export interface LocalOptions {
  /** The local config file. Default: `config.yaml` in the config folder, if it is there. */
  config?: string;
  configDir?: string;
}

export async function loadLocalConfig({ config, configDir }: LocalOptions = {}): Promise<LocalConfig> {
  const path = config ?? usualFile(configDir ?? configDirectory());
  const loaded =
    path === undefined
      ? localConfig.parse({})
      : await (await import('./config-file.js')).readConfigFile(path, localConfig, { isSettled: true });
  const located = (folder: string) => resolve(dirname(path ?? '.'), folder.replace(/^~(?=\/|$)/, homedir));
  const exec = withEnvironment(loaded.tools.exec, process.env);
  exec.workspace &&= located(exec.workspace);
  exec.hide = exec.hide.map((typed) => guardingPath('tools.exec.hide', typed, dirname(path ?? '.')));
  for (const check of Object.values(loaded.checks)) check.cwd &&= located(check.cwd);
  return { ...loaded, tools: { ...loaded.tools, exec } };
}

function usualFile(folder: string): string | undefined {
  const path = join(folder, 'config.yaml');
  if (existsSync(path)) return path;
  // To pass over one of these in silence could leave commands without the sandbox that it asks for.
  const misnamed = ['config.yml', 'config.json'].find((name) => existsSync(join(folder, name)));
  if (misnamed)
    throw new TmError('invalid_config', `${join(folder, misnamed)} is not read. Rename it to config.yaml.`);
  return undefined;
}
