// The operator's own tests of what the agent has written. Usage: node check.mjs NAME
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { workspace } from './workspace.mjs';

const load = (file) => import(pathToFileURL(join(workspace, file)));

const checks = {
  async toRoman() {
    const { toRoman } = await load('to-roman.mjs');
    assert.deepEqual([1, 4, 9, 1994].map(toRoman), ['I', 'IV', 'IX', 'MCMXCIV']);
  },
  async fromRoman() {
    const [{ toRoman }, { fromRoman }] = [await load('to-roman.mjs'), await load('from-roman.mjs')];
    for (let number = 1; number < 4000; number++) assert.equal(fromRoman(toRoman(number)), number);
  },
  cli() {
    const convert = (text) =>
      execFileSync(process.execPath, [join(workspace, 'roman.mjs'), text], { encoding: 'utf8' });
    assert.deepEqual([convert('2026'), convert('XLII')], ['MMXXVI\n', '42\n']);
  },
};

await checks[process.argv[2]]();
