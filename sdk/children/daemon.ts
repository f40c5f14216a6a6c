import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Program } from './child.js';

/**
 * Starts a program that is meant to outlive this process, so no watchdog guards it. Resolves with the
 * first thing that it prints, by which it says that it is ready or why not, or with '' when it exits.
 */
export async function startDaemon({ command, args, cwd, env }: Program): Promise<string> {
  const daemon = spawn(command, args, { cwd, env, detached: true, stdio: ['ignore', 'pipe', 'ignore'] });
  if (daemon.pid === undefined) throw (await once(daemon, 'error'))[0];
  daemon.unref();
  for await (const said of daemon.stdout.setEncoding('utf8')) return (said as string).trim();
  return '';
}
