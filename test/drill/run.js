// Usage: npm run drill -- [--questions 10000] [--cycle 2000] [--seed 1] [--padding 0] [--pooler] [--only FAULT]...
import { parseArgs } from 'node:util';
import { obtainProgram } from '../../scripts/setup/programs.js';
import { forgetOwnSettings } from '../support/postgres.js';
import { canMountDisks } from '../support/small-disk.js';
import { runDrill } from './drill.js';
import { possibleFaults } from './faults.js';

const { values } = parseArgs({
  options: {
    questions: { type: 'string', default: '10000' },
    cycle: { type: 'string', default: '2000' },
    seed: { type: 'string', default: '1' },
    padding: { type: 'string', default: '0' },
    pooler: { type: 'boolean' },
    only: { type: 'string', multiple: true },
  },
});
const [questions, cycle, seed, padding] = [values.questions, values.cycle, values.seed, values.padding].map(
  Number,
);
const { pooler, only } = values;

function refuse(message) {
  console.error(message);
  process.exit(2);
}

if (
  ![questions, cycle, seed, padding].every(Number.isInteger) ||
  Math.min(questions, cycle) < 100 ||
  padding < 0
)
  refuse('--questions and --cycle take a whole number from 100, and --seed and --padding a whole number.');
const known = possibleFaults({ pooler, disk: canMountDisks() });
if (only?.some((fault) => !known.includes(fault))) refuse(`--only takes one of: ${known.join(', ')}.`);
const pgbouncer = pooler && (obtainProgram('pgbouncer') ?? refuse('--pooler needs pgbouncer; install it.'));
if (!known.includes('full disk')) console.error('The full disk is left out: it needs user namespaces.');

forgetOwnSettings();
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1));
const onRound = ({ fault, acknowledged }) =>
  console.error(`${Math.round(process.uptime())} s, ${acknowledged} sent; next fault: ${fault}`);
const report = await runDrill({ questions, cycle, seed, padding, pgbouncer, only, onRound });

console.log(
  `\nSeed ${seed}: ${report.acknowledged} questions, ${report.faults} faults, ${report.attempts} attempts, ` +
    `${report.lapsedLeases} lapsed leases, ${Math.round(process.uptime())} s`,
);
console.log('Outcomes, with delegated questions:', report.outcomes);
console.log('The longest wait for an answer from every runtime, in ms:', report.slowestMs);
console.log('Resident memory in each quarter of the run, in MB:', report.megabytes);
for (const [promise, rows] of Object.entries(report.breaches)) {
  console.log(rows.length === 0 ? `ok      ${promise}` : `BROKEN  ${promise} (${rows.length})`);
  for (const row of rows.slice(0, 3)) console.log(`          ${JSON.stringify(row)}`);
  if (rows.length > 0) process.exitCode = 1;
}
