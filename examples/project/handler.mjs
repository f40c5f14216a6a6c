// Stands in for a model: it knows one project, a converter for Roman numerals. Like a model it is
// sure of its first draft, which is wrong, and mends it only when the operator's check has failed.
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { workspace } from './workspace.mjs';

const usage = { modelCalls: 0, inputTokens: 0, outputTokens: 0 };

const plan = {
  title: 'Roman numeral converter',
  tasks: [
    { title: 'Write to-roman.mjs', acceptance: '1994 becomes MCMXCIV', check: 'to-roman' },
    {
      title: 'Write from-roman.mjs',
      acceptance: '1 to 3999 convert back',
      dependsOn: [1],
      check: 'from-roman',
    },
    {
      title: 'Write roman.mjs',
      acceptance: 'The command converts both ways',
      dependsOn: [1, 2],
      check: 'cli',
    },
    { title: 'Write README.md', acceptance: 'It shows how to run the command', dependsOn: [3] },
  ],
};

const plainSigns = { M: 1000, D: 500, C: 100, L: 50, X: 10, V: 5, I: 1 };
const allSigns = { ...plainSigns, CM: 900, CD: 400, XC: 90, XL: 40, IX: 9, IV: 4 };

const drafts = {
  'to-roman.mjs': (lastFailure) => `
export const signs = Object.entries(${JSON.stringify(lastFailure ? allSigns : plainSigns)}).sort((a, b) => b[1] - a[1]);

export function toRoman(number) {
  const [sign, value] = signs.find(([, value]) => value <= number) ?? [];
  return sign ? sign + toRoman(number - value) : '';
}
`,
  'from-roman.mjs': () => `
import { signs } from './to-roman.mjs';

export function fromRoman(text) {
  if (text === '') return 0;
  const [sign, value] = signs.find(([sign]) => text.startsWith(sign)) ?? [];
  return sign ? value + fromRoman(text.slice(sign.length)) : NaN;
}
`,
  'roman.mjs': () => `
import { fromRoman } from './from-roman.mjs';
import { toRoman } from './to-roman.mjs';

const text = process.argv[2];
console.log(String(Number(text) ? toRoman(Number(text)) : fromRoman(text)));
`,
  'README.md': () => 'Run `node roman.mjs 2026` or `node roman.mjs XLII`.\n',
};

export async function handle({ message, planning, task }) {
  if (planning) return /roman/i.test(message.payload.text) ? { plan, usage } : { skip: true, usage };
  if (!task) return { reply: 'Ask me to build a small tool that converts Roman numerals.', usage };

  const file = Object.keys(drafts).find((name) => task.title === `Write ${name}`);
  if (!file) return { task: { status: 'dropped', reason: 'I do not know how to do this one.' }, usage };
  await mkdir(workspace, { recursive: true });
  await writeFile(join(workspace, file), drafts[file](task.lastFailure).trimStart());
  return { task: { status: 'done', evidence: `Wrote ${file}.` }, usage };
}
