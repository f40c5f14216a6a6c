// Usage: npm run drill -- [--questions 10000] [--seed 1]
import { parseArgs } from 'node:util';
import { forgetOwnSettings } from '../support/postgres.js';
import { runDrill } from './drill.js';

const { values } = parseArgs({
  options: { questions: { type: 'string', default: '10000' }, seed: { type: 'string', default: '1' } },
});
const [questions, seed] = [Number(values.questions), Number(values.seed)];
if (!Number.isInteger(questions) || questions < 100 || !Number.isInteger(seed)) {
  console.error('--questions takes a whole number from 100, and --seed a whole number.');
  process.exit(2);
}

forgetOwnSettings();
const onRound = ({ fault, acknowledged }) => console.error(`${acknowledged} sent; next fault: ${fault}`);
const report = await runDrill({ questions, seed, onRound });

console.log(
  `\nSeed ${seed}: ${report.acknowledged} questions, ${report.faults} faults, ${report.attempts} attempts, ` +
    `${report.lapsedLeases} lapsed leases, ${Math.round(process.uptime())} s`,
);
console.log('Outcomes, with delegated questions:', report.outcomes);
for (const [promise, rows] of Object.entries(report.breaches)) {
  console.log(rows.length === 0 ? `ok      ${promise}` : `BROKEN  ${promise} (${rows.length})`);
  for (const row of rows.slice(0, 3)) console.log(`          ${JSON.stringify(row)}`);
  if (rows.length > 0) process.exitCode = 1;
}
