// What the configs of `--process`, `--agent`, `--command` and `--acp` have in common.
import { statSync } from 'node:fs';
import { z } from 'zod';
import { TmError } from '../../shared/contract/errors.js';
import { credentialVariables, pickVariables } from '../children/environment.js';
import { findProgram } from '../children/find-program.js';
import { handlerLimits } from '../worker/handler-limits.js';

export const baseVariables = ['PATH', 'LANG', 'LC_ALL', 'TZ', 'TMPDIR'];

// Neither message repeats a bad name, which may be a secret typed as NAME=VALUE.
const variableName = z
  .string()
  .regex(
    /^[A-Za-z_]\w*$/,
    "must be a variable's name alone, in letters, digits and _; its value is taken from the worker's environment",
  )
  .refine((name) => !credentialVariables.includes(name), {
    error: ({ input }) => `${String(input)} holds a credential of this product, which no handler is given`,
  });

export const variableNames = z
  .array(variableName, `must be a list of names, such as ["MODEL_KEY"]; the values are the worker's own`)
  .max(handlerLimits.variableNames, `has more than the limit of ${handlerLimits.variableNames} names`)
  .default([]);

/** To be called before a config is read, since a Windows path would fail there with a misleading cause. */
export function requirePosix(): void {
  if (process.platform !== 'win32') return;
  throw new TmError('process_handler_requires_posix', 'A handler program needs process groups; use WSL');
}

/** Checks now, and not at the first job, that the program can be started. */
export function locateProgram(
  config: { command: string; cwd?: string; env: string[] },
  alsoPass: string[] = [],
) {
  const command = findProgram(config.command);
  if (command === undefined) {
    const fault = config.command.includes('/') ? 'is not an executable file' : 'is not on PATH';
    const hint = config.command.includes(' ') ? '. If that holds arguments, give each on its own' : '';
    throw new TmError('invalid_config', `The program ${JSON.stringify(config.command)} ${fault}${hint}`);
  }
  if (config.cwd !== undefined) requireFolder(config.cwd);
  const env = pickVariables([...baseVariables, ...alsoPass, ...config.env]);
  const warnings = config.env
    .filter((name) => !Object.hasOwn(env, name))
    .map((name) => `${name} is not set in the worker's environment, so the program will not get it`);
  return { command, env, warnings };
}

export function requireFolder(path: string): string {
  if (isFolder(path)) return path;
  throw new TmError('invalid_config', `The working folder ${JSON.stringify(path)} does not exist`);
}

function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}
