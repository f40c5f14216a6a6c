// From `tm up` to ready, and what all its processes then hold.
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { Cli } from '../../test/support/cli.js';
import { processesOf } from '../../test/up/processes.js';
import { spread, timed } from '../measure.js';

const rounds = 3;
const idleMs = 20_000;

/** Each shared page counts once, in shares. */
function summedPss(folder) {
  const pss = ({ pid }) => /^Pss:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8'))[1] * 1024;
  return processesOf(folder).reduce((sum, process) => sum + pss(process), 0) / 1e6;
}

async function idleAfterAnswer(cli) {
  await cli.json(['ask', 'echo', 'Hello']);
  await sleep(idleMs);
  return summedPss(cli.home);
}

async function round() {
  const cli = new Cli();
  try {
    const first = await timed(() => cli.ready(['up', '--agent', 'echo', '--port', '0', '--detach']));
    const detached = await idleAfterAnswer(cli);
    await cli.json(['down']);
    const later = await timed(() => cli.ready(['up']));
    return { first, later, detached, foreground: await idleAfterAnswer(cli) };
  } finally {
    await cli.run(['down']);
    await cli.close();
  }
}

export async function measure() {
  const results = [];
  while (results.length < rounds) results.push(await round());
  const of = (key, scale = 1) => spread(results.map((result) => result[key] / scale));
  return [
    { name: '`tm up` to ready, the first time', ...of('first', 1000), unit: 's', atMost: 10 },
    { name: '`tm up` to ready, after `tm down`', ...of('later', 1000), unit: 's', atMost: 4 },
    {
      name: 'One idle agent under `tm up --detach`, PostgreSQL included: summed PSS',
      ...of('detached'),
      unit: 'MB',
      atMost: 250,
    },
    { name: 'The same with `tm up` in the foreground', ...of('foreground'), unit: 'MB', atMost: 250 },
  ];
}
