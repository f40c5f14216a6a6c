// Usage: node scripts/with-setup.js PROGRAM [ARGUMENTS]
// Makes a fresh clone ready, then runs the program. It starts on Node 20 with no dependencies installed.
import { spawn } from 'node:child_process';
import { constants } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { obtainProgram, programs } from './setup/programs.js';
import { buildIfNeeded, installIfNeeded } from './setup/project.js';
import { fromConda, root, say } from './setup/tools.js';

const nodeIsAtLeast = (version) => process.versions.node.localeCompare(version, 'en', { numeric: true }) >= 0;

function chooseNode() {
  if (nodeIsAtLeast('22.12')) return dirname(process.execPath);
  const fetched = fromConda('node', 'nodejs=24');
  if (fetched) return fetched;
  const mend = 'install Node 24, for example with `nvm install 24` or `brew install node@24`';
  if (!nodeIsAtLeast('20.19')) {
    say(`Node ${process.versions.node} is too old; ${mend}`);
    process.exit(1);
  }
  say(
    `going on with Node ${process.versions.node}, which is older than supported; if anything fails, ${mend}`,
  );
  return dirname(process.execPath);
}

/** Where this finds none, the server names the command that installs it. */
async function providePostgres() {
  const { findInstallations } = await import('#dist/shared/cluster/installations.js');
  if (findInstallations('initdb').length === 0) fromConda('postgresql', 'postgresql=18');
}

const [program, ...args] = process.argv.slice(2);
process.env.PATH = [chooseNode(), join(root, 'node_modules', '.bin'), process.env.PATH].join(delimiter);
installIfNeeded();
buildIfNeeded();
if (!(args.includes('serve') && process.env.DATABASE_URL)) await providePostgres();
// Before the whole suite, so that test files that run side by side never fetch the same program.
if (program === 'mocha' && args.length === 0) Object.keys(programs).forEach(obtainProgram);

const child = spawn(program, args, { stdio: 'inherit' });
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => child.kill(signal));
child.on('exit', (code, signal) => process.exit(code ?? 128 + constants.signals[signal]));
