import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { z } from 'zod';
import { TmError } from '../../shared/contract/errors.js';
import { defaults, limits } from '../../shared/contract/limits.js';
import { strict, validate } from '../../shared/contract/validate.js';
import { findProgram } from '../children/find-program.js';
import { systemText } from './system-text.js';

// JSON and programs may give a number or a boolean.
const argument = z.preprocess(
  (value: string) => (Number.isInteger(value) || typeof value === 'boolean' ? String(value) : value),
  systemText,
);

const protectedPath = systemText
  .trim()
  .min(1)
  .refine((path) => !/^!?[/~]/.test(path), "must be relative to the check's folder");

export const commandWords = z
  .array(argument, 'must be a list such as ["npm", "test"]; it is run with no shell')
  .min(1);

const check = strict({
  command: commandWords.describe('The program and its arguments'),
  cwd: systemText.min(1).optional().describe('Default: the folder that the handler works in'),
  timeoutSec: z.number().positive().max(limits.handlerSeconds).default(defaults.checkTimeoutSec),
  protect: z
    .array(protectedPath, 'must be a list such as ["test/**", "package.json"]')
    .default([])
    .describe('Files, folders and globs, relative to `cwd`, that a task may add to but not change or remove'),
});

const name = new RegExp(`^[\\p{L}\\p{N}][\\p{L}\\p{N}_.:-]{0,${limits.nameChars - 1}}$`, 'u');

export const checkSettings = z
  .record(z.string().regex(name), check, {
    error: (issue) =>
      issue.code === 'invalid_key'
        ? "a check's name is letters, digits and _ . : - with no space"
        : undefined,
  })
  .refine(
    (checks) => Object.keys(checks).length <= limits.checks,
    `has more than the limit of ${limits.checks} checks`,
  );
export type Checks = z.input<typeof checkSettings>;

export type Check = Required<z.output<typeof check>> & { name: string };

/**
 * Checks the settings at the worker's start, since a mistyped program would fail every task that names it.
 * A folder, or a program given by its path, may well be something that the project has yet to make.
 */
export function prepareChecks(given: Checks, folder = '.'): Map<string, Check> {
  const { checks } = validate(z.object({ checks: checkSettings }), { checks: given }, 'invalid_config');
  return new Map(
    Object.entries(checks).map(([name, { command, cwd = folder, ...more }]) => {
      const [program = ''] = command;
      const refuse = (fault: string) => new TmError('invalid_config', `checks.${name}: ${fault}`);
      if (!program.includes('/') && !findProgram(program))
        throw refuse(`there is no program "${program}" on PATH. Give each argument as an item of its own.`);
      if (statSync(cwd, { throwIfNoEntry: false })?.isDirectory() === false)
        throw refuse(`${cwd} is no folder.`);
      return [name, { name, command, cwd: resolve(cwd), ...more }];
    }),
  );
}
