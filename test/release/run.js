import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

/** Returns what the program printed, or throws with it. */
export async function run(cwd, [command, ...args], env) {
  const { stdout } = await promisify(execFile)(command, args, { cwd, env }).catch((error) => {
    throw new Error(error.message + error.stdout);
  });
  return stdout.trim();
}
