// Usage: npm run bench [-- GROUP...]
// Each file in rows/ is a group. Its `measure()` returns rows of {name, value, unit, low?, high?, atMost?, atLeast?}.
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { startCluster, stopCluster, query } from '../test/support/postgres.js';

const all = readdirSync(new URL('rows', import.meta.url)).map((file) => file.replace(/\.js$/, ''));
const wanted = process.argv.length > 2 ? process.argv.slice(2) : all;
const unknown = wanted.find((group) => !all.includes(group));
if (unknown) {
  console.error(`There is no group "${unknown}". The groups are ${all.join(', ')}.`);
  process.exit(2);
}

const figure = (value) => Number(value.toPrecision(3)).toLocaleString('en', { maximumFractionDigits: 4 });

function describe({ name, value, unit = '', low, high, atMost, atLeast }) {
  const spread = low === undefined ? '' : ` (${figure(low)} to ${figure(high)})`;
  const bound = atMost === undefined ? atLeast !== undefined && `at least ${atLeast}` : `at most ${atMost}`;
  const met = value <= (atMost ?? Infinity) && value >= (atLeast ?? -Infinity);
  return `| ${name} | ${figure(value)}${unit && ` ${unit}`}${spread} | ${bound ? `${bound}: ${met ? 'met' : 'missed'}` : ''} |`;
}

await startCluster();
try {
  const [{ server_version: postgres }] = await query(process.env.TEST_CLUSTER_URL, 'SHOW server_version');
  console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.versions.node}, PostgreSQL ${postgres}`);
  for (const group of wanted) {
    console.log(`\n| ${group} | Median (range) | Target |\n| --- | --- | --- |`);
    const { measure } = await import(`./rows/${group}.js`);
    const start = performance.now();
    for (const row of await measure()) console.log(describe(row));
    console.error(`(${group} took ${Math.round((performance.now() - start) / 1000)} s)`);
  }
} finally {
  await stopCluster();
}
