// Turns a checked `exec` call into the program that the host starts. Whatever is refused is refused here.
import { accessSync, constants, realpathSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { TmError, messageOf } from '../../shared/contract/errors.js';
import { credentialVariables, withoutCredentials } from '../children/environment.js';
import { findProgram } from '../children/find-program.js';
import type { LocalConfig, LocalOptions } from '../config/local-config.js';
import type { ExecInput } from './calls.js';
import type { Launch } from './protocol.js';
import { confine } from './sandbox.js';

// Models write bash. Without --norc it would take the socket on its stdin for ssh, and read ~/.bashrc.
const bash = findProgram('bash', '/bin:/usr/bin:/usr/local/bin');
const shell = bash
  ? { command: bash, args: ['--norc', '-c', '--'] }
  : { command: '/bin/sh', args: ['-c', '--'] };

export async function planLaunch(
  input: ExecInput,
  { tools }: LocalConfig,
  { chain, ...local }: LocalOptions & { chain?: string },
): Promise<Launch> {
  const settings = tools.exec;
  if (input.elevated && !settings.elevated) {
    throw new TmError(
      'elevated_refused',
      'elevated is not allowed here. The operator can set tools.exec.elevated: true in the local config.',
    );
  }
  const credential = credentialVariables.find((name) => input.env?.[name] !== undefined);
  if (credential) {
    throw new TmError(
      'invalid_request',
      `env.${credential}: is never passed to a command. If it needs one of its own, set it in the command line.`,
    );
  }
  const workspace = realFolder('tools.exec.workspace', settings.workspace ?? '.');
  const cwd =
    input.workdir === undefined ? workspace : realFolder('workdir', resolve(workspace, input.workdir));
  const pty = input.pty ?? false;

  const marks = { OPENCLAW_SHELL: 'exec', TM_SHELL: 'exec', ...(chain && { TM_CHAIN: chain }) };
  const inherited = { ...withoutCredentials(), PWD: cwd, ...(pty && { TERM: 'xterm-256color' }) };
  const added = { ...(pty && withoutPagers(inherited)), ...input.env, ...marks };
  const program = { command: shell.command, args: [...shell.args, input.command], cwd, env: inherited };
  const sandboxed = settings.sandbox === 'bubblewrap' && !input.elevated;
  return {
    command: input.command,
    program: sandboxed
      ? await confine(program, { ...local, settings, workspace, added, pty })
      : { ...program, env: { ...inherited, ...added } },
    pty,
    timeoutMs: (input.timeout ?? settings.timeoutSec) * 1000,
    ...(tools.process.enabled && {
      yieldMs: input.background ? 0 : (input.yieldMs ?? settings.backgroundMs),
    }),
    settings,
    chain,
  };
}

/** On a terminal, `git log` and its like would wait for a key. A call's own `env` can still ask for a pager. */
function withoutPagers(inherited: NodeJS.ProcessEnv): Record<string, string> {
  const names = ['PAGER', 'GIT_PAGER', ...Object.keys(inherited).filter((name) => name.endsWith('PAGER'))];
  return Object.fromEntries(names.map((name) => [name, 'cat']));
}

function realFolder(name: string, path: string): string {
  const refuse = (fault: string) =>
    new TmError('invalid_workdir', `${name}: ${JSON.stringify(path)} ${fault}.`);
  try {
    if (statSync(path).isDirectory()) {
      accessSync(path, constants.X_OK);
      return realpathSync.native(path);
    }
  } catch (error) {
    throw refuse(
      (error as NodeJS.ErrnoException).code === 'ENOENT'
        ? 'does not exist'
        : `cannot be entered: ${messageOf(error)}`,
    );
  }
  throw refuse('is not a folder');
}
