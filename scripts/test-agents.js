// Usage: npm run test:agents [-- [--record] [FILE...] [MOCHA'S OPTIONS]]
import { runOffline } from './setup/agents.js';
import { obtainProgram } from './setup/programs.js';

// The tests have no network with which to fetch it.
obtainProgram('ntfy');

const given = process.argv.slice(2);
const args = given.filter((arg) => arg !== '--record');
const files = args.some((arg) => arg.endsWith('.js')) ? [] : ['test/real-agents/*.check.js'];
const variables = given.includes('--record') ? { RECORD: 'true' } : {};
process.exitCode = runOffline(['mocha', '--jobs', '2', '--timeout', '240000', ...files, ...args], {
  variables,
});
