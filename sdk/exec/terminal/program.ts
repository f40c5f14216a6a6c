// Each terminal lives in a small process of its own, which the host treats as any piped child. node-pty
// leaves a terminal's descriptor open across exec, so in the host every later command, sandboxed or not,
// could type into it; and it blocks on a write that the program does not read.
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { TmError, messageOf } from '../../../shared/contract/errors.js';
import type { Program } from '../../children/child.js';

/** The program's variables travel under this prefix, so that none (NODE_OPTIONS) steers the terminal's process. */
export const variablePrefix = 'TM_TERMINAL_';

export function loadPty(): typeof import('@lydell/node-pty') {
  try {
    return createRequire(import.meta.url)('@lydell/node-pty') as typeof import('@lydell/node-pty');
  } catch (error) {
    const why = messageOf(error).split('\n')[0];
    throw new TmError(
      'pty_unavailable',
      `pty needs the optional package @lydell/node-pty (${why}). Install again without --omit=optional, or leave out pty.`,
    );
  }
}

export function onTerminal({ command, args, cwd, env }: Program): Program {
  loadPty();
  const variables = Object.entries(env).map(([name, value]) => [variablePrefix + name, value] as const);
  return {
    command: process.execPath,
    args: [fileURLToPath(new URL('main.js', import.meta.url)), command, ...args],
    cwd,
    env: { ...process.env, ...Object.fromEntries(variables) },
  };
}
