// Usage: player.js RECORDING VERSION ARGUMENTS...
// Plays a real program's side of a recording. It waits for each line that the worker sent then, and exits
// with an error if the worker now sends another kind, or decides otherwise.
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

const [recording, version, ...args] = process.argv.slice(2);
if (args.includes('--version')) process.exit(console.log(version));

const gist = ({ type, method, result, response }) =>
  JSON.stringify([type, method, result, response?.response?.behavior]);
const incoming = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
const lines = readFileSync(recording, 'utf8').replaceAll('/repository', process.cwd()).trim().split('\n');

for (const { out, raw, log, sent } of lines.map((line) => JSON.parse(line))) {
  if (out !== undefined || raw !== undefined) console.log(raw ?? JSON.stringify(out));
  if (log !== undefined) console.error(log);
  if (sent === undefined) continue;
  const { value, done } = await incoming.next();
  if (done) process.exit();
  if (gist(JSON.parse(value)) !== gist(sent)) {
    console.error(`Expected ${gist(sent)}, but got ${value}`);
    process.exit(9);
  }
}
while (!(await incoming.next()).done);
