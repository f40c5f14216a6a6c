import { expect } from 'chai';
import { readPolicyFile } from '#dist/cli/input/policy-file.js';
import { useCli } from '../support/cli.js';
import { refusal } from '../support/waiting.js';

describe('a policy file with a fault', () => {
  const cli = useCli();
  const faults = [
    ['p.json', '{\n"concurrency": 2,\n}', 'line 3: not valid JSON: remove the comma'],
    ['p.json', '// mine\n{}', 'line 1: not valid JSON: comments need a file named .yaml'],
    ['p.json', '{\n“concurrency”: 2}', 'line 2: not valid JSON: text needs straight double quotes'],
    ['p.json', '{"concurrency":\u00a02}', 'line 1: not valid JSON: a no-break'],
    ['p.json', '```json\n{}\n```', 'line 1: not valid JSON: remove the lines with ```'],
    ['p.json', '{"concurrency": 2,\n"concurrency": 3}', 'line 2: the key "concurrency" is given twice'],
    ['p.json', '', 'is empty'],
    ['p.json', Buffer.from('\uFEFF{}', 'utf16le'), 'is not UTF-8'],
    ['p.json', ' '.repeat(2 ** 20 + 1), 'larger than the limit'],
    ['p.yaml', 'maxAttempts: 1\nconcurrency:\u00a02\ntriggers: []', 'line 2: not valid YAML: a no-break'],
    ['p.yaml', '```yaml\nconcurrency: 2\n```', 'line 1: not valid YAML: remove the lines with ```'],
    ['p.yaml', 'activeWindows:\n\t- from: "09:00"', 'line 2: not valid YAML: Tabs'],
    ['p.yaml', 'concurrency: 2\nconcurrency: 3', 'line 2: not valid YAML: Map keys must be unique'],
    [
      'p.yaml',
      'core_loop:\n  intake_enabled: true\n  plan_aproval: true',
      'line 3: core_loop: unknown key "plan_aproval"',
    ],
  ];

  for (const [name, content, told] of faults) {
    it(`${name} is told: ${told}`, async () => {
      expect((await refusal(readPolicyFile(cli.file(name, content)))).message).to.include(told);
    });
  }
});
