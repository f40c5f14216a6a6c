import { obtainProgram, programs } from '../../scripts/setup/programs.js';

/**
 * The path of `pgbouncer`, `nginx`, `bwrap`, `ntfy`, `chromium` or `docker-compose`. Call it from a `function` hook
 * or test as `needProgram(this, 'nginx')`: where the program cannot be had that test is skipped, and fails in CI.
 */
export function needProgram(mocha, name) {
  const since = Date.now();
  const path = obtainProgram(name);
  // A download is not the test's time.
  mocha.timeout(mocha.timeout() + Date.now() - since);
  if (path) return path;
  const reason = `${name} is missing; install it with \`sudo apt install ${programs[name].install}\``;
  if (process.env.CI === 'true') throw new Error(reason);
  console.error(`Skipping "${mocha.test.parent.fullTitle()}": ${reason}`);
  return mocha.skip();
}
