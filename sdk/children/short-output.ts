import { spawnSync } from 'node:child_process';
import type { Program } from './child.js';

/** What a program prints when it is only asked a fact, such as its version. Empty if it cannot start. */
export function shortOutput({ command, args, cwd, env }: Program, timeoutMs: number): string {
  const { stdout, stderr } = spawnSync(command, args, {
    cwd,
    env,
    stdio: ['ignore', 'pipe', 'pipe'],
    encoding: 'utf8',
    timeout: timeoutMs,
    killSignal: 'SIGKILL',
  });
  return (stdout || stderr || '').trim();
}
