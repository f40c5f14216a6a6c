// Usage: recorder.js RECORDING PROGRAM ARGUMENTS...
// Stands between a worker and a real program, and writes down what they say, less this machine's paths.
import { spawn } from 'node:child_process';
import { appendFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname } from 'node:path';
import { createInterface } from 'node:readline';

const [recording, program, ...args] = process.argv.slice(2);
const child = spawn(program, args).on('close', (code) => process.exit(code ?? 1));
const records = !args.includes('--version');
if (records) writeFileSync(recording, '');

/** Lists of models, tools and commands are long, and of no interest. */
const shortened = (_, value) =>
  Array.isArray(value) ? value.slice(0, 3) : typeof value === 'string' ? value.slice(0, 400) : value;

function pass(from, to, entryOf) {
  return createInterface(from).on('line', (line) => {
    const entry =
      records && entryOf(line.replaceAll(dirname(process.cwd()), '').replaceAll(`${tmpdir()}/`, '/'));
    if (entry) appendFileSync(recording, `${JSON.stringify(entry, shortened)}\n`);
    to.write(`${line}\n`);
  });
}

function sent(line) {
  const { type, method, result, response } = JSON.parse(line);
  return {
    sent: {
      type,
      method,
      result,
      response: response && { response: { behavior: response.response?.behavior } },
    },
  };
}

child.stdin.on('error', () => {});
pass(process.stdin, child.stdin, sent).on('close', () => child.stdin.end());
pass(
  child.stdout,
  process.stdout,
  (line) =>
    line.startsWith('{') && !/available_commands|remoteControl/.test(line) && { out: JSON.parse(line) },
);
pass(child.stderr, process.stderr, (line) => line.includes('"stream error"') && { log: line });
