// An agent's settings as the arguments of `tm worker run`.
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { extname } from 'node:path';
import { optionName } from '../../worker/handler-options.js';
import type { WorkerSettings } from '../file/wanted.js';
import type { Applied } from './applied.js';
import { folderOf, shortDigest, writePrivate } from './folder.js';

/** The files that a worker reads at its start are copied, so that an edit of them waits for `tm up` too. */
export function workerArgs(file: string, settings: WorkerSettings, config?: string): string[] {
  const copy = (text: string, extension: string) => {
    const path = folderOf(file, 'copies', shortDigest(text) + extension);
    writePrivate(path, text);
    return path;
  };
  const { program = [], checks, promptText, processText, ...flags } = settings;
  const options = {
    ...flags,
    env: flags.handler === undefined ? flags.env : undefined,
    prompt: promptText === undefined ? undefined : copy(promptText, '.txt'),
    process: processText && copy(processText, extname(flags.process ?? '')),
    checks: checks && copy(JSON.stringify(checks), '.json'),
    config,
  };
  const args = Object.entries(options).flatMap(([key, values]) =>
    [values].flat().flatMap((value) => {
      if (value === undefined || value === false) return [];
      return value === true ? optionName(key) : `${optionName(key)}=${value}`;
    }),
  );
  return program.length > 0 ? [...args, '--', ...program] : args;
}

export function removeUnusedCopies(...kept: Applied[]): void {
  const folder = folderOf(kept[0]?.file ?? '', 'copies');
  const used = kept.flatMap(({ agents }) => agents.flatMap(({ args }) => args));
  for (const name of existsSync(folder) ? readdirSync(folder) : [])
    if (!used.some((arg) => arg.endsWith(name))) rmSync(`${folder}/${name}`);
}
