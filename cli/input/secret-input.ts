import { isatty } from 'node:tty';
import { TmError } from '../../shared/contract/errors.js';
import { readStdin } from './text-input.js';

const mostBytes = 4096;

/** From a hidden prompt or a pipe. An argument would show in the shell's history and the list of processes. */
export async function readToken(message: string): Promise<string> {
  const token = (isatty(0) ? await prompt(message) : await readStdin(mostBytes)).trim();
  if (!/^tm_[\w-]+$/.test(token))
    throw new TmError('usage', 'Give one token, which starts with "tm_", on stdin or at the prompt.');
  return token;
}

async function prompt(message: string): Promise<string> {
  const { default: inquirer } = await import('inquirer');
  // To stderr, since stdout carries the result.
  const ask = inquirer.createPromptModule({ output: process.stderr });
  const { token } = await ask<{ token: string }>({ type: 'password', name: 'token', message }).catch(
    (error: Error) => {
      throw error.name === 'ExitPromptError' ? new TmError('usage', 'Stopped; nothing was changed.') : error;
    },
  );
  return token;
}
