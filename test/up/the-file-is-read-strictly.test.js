import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { expect } from 'chai';
import fc from 'fast-check';
import { parse } from 'yaml';
import { readUpFile } from '#dist/cli/up/file/read.js';
import { policyOf } from '#dist/cli/up/file/wanted.js';
import { makePlan } from '#dist/cli/up/plan/plan.js';
import { policy } from '#dist/shared/contract/schemas/policy.js';
import { upSchema } from '../../scripts/generate/up-schema.js';
import { useCli } from '../support/cli.js';
import { refusal } from '../support/waiting.js';

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8');

describe('tm.yaml', () => {
  const cli = useCli();
  const agent = (...lines) => `agents:\n  coder:\n${lines.map((line) => `    ${line}\n`).join('')}`;

  const faults = [
    ['agnets: {}\n', undefined, 'did you mean "agents"'],
    ['agents:\n  - coder\n', 1, 'under its name'],
    [agent('agent: cluade'), 3, 'did you mean "claude"'],
    [agent('cwd: .'), 2, 'needs one of agent, builtin'],
    [agent('builtin: echo', 'command: [cat]'), 4, 'together with "builtin"'],
    [agent('builtin: echo', 'access: full'), 4, 'is for agent, not for builtin'],
    [agent('command: cat -n'), 3, 'must be a list'],
    [agent('command: [no-such-program]'), 3, 'is not on PATH'],
    [agent('command: [cat]', 'cwd: missing'), 4, 'does not exist'],
    [agent('command: [cat]', 'prompt: missing.txt'), 4, 'does not exist'],
    [agent('command: [cat]', 'env: [KEY=secret]'), 4, "a variable's name alone"],
    [agent('command: [cat]', 'setup: npm ci'), 4, 'needs "worktree: true"'],
    [agent('command: [cat]', 'worktree: true'), 4, 'git init'],
    [agent('builtin: echo', 'budget: $5'), 4, 'such as 5'],
    [agent('builtin: echo', 'budget: 5', 'policy:', '  maxCostUsdPerDay: 9'), 6, 'what "budget" sets'],
    [agent('builtin: echo', 'policy:', '  maxCallsPerHuor: 9'), 5, 'did you mean "maxCallsPerHour"'],
    [agent('builtin: echo', 'policy:', '  maxAttempts: 99'), 5, 'agents.coder.policy.maxAttempts'],
    [agent('builtin: echo', 'talksTo:', '  - codre'), 5, 'did you mean "coder"'],
    [agent('builtin: echo', 'schedules:', '  - { cron: 0 9 * *, text: Go }'), 5, 'needs five fields'],
    [
      agent('builtin: echo', 'schedules:', '  - { cron: 0 9 * * *, tz: Europe/Istambul, text: Go }'),
      5,
      'Europe/Istanbul',
    ],
    [agent('builtin: echo', 'checks:', '  tests: { command: [npm test] }'), 4, 'no program "npm test"'],
    [`${agent('builtin: echo')}  Coder:\n    builtin: echo\n`, 4, 'only in its capitals'],
    [`${agent('builtin: echo')}  coder:\n    builtin: echo\n`, 4, 'unique'],
  ];
  for (const [text, line, cause] of faults)
    it(`is refused with "${cause}"${line ? `, at line ${line}` : ''}`, async () => {
      const { message } = await refusal(readUpFile(cli.file('tm.yaml', text)), 'invalid_config');
      expect(message).to.include(cause).and.not.include('secret');
      if (line) expect(message).to.include(`, line ${line}: `);
    });

  it('counts paths from the file, however it was saved', async () => {
    const program = cli.file('team/bin/agent', '#!/bin/sh\n', 0o755);
    const text = agent(
      'command: [bin/agent, 5]',
      'cwd: ..',
      'checks: { tests: { command: [true], cwd: bin } }',
    );
    for (const saved of [text, `\ufeff${text.replaceAll('\n', '\r\n')}`]) {
      const [{ settings }] = (await readUpFile(cli.file('team/tm.yaml', saved))).agents;
      expect(settings).to.deep.include({ program: [program, '5'], cwd: cli.home });
      expect(settings.checks.tests.cwd).to.equal(join(cli.home, 'team/bin'));
    }
  });

  it("has a JSON Schema that is up to date, takes the manual's file, and refuses a misspelt key", () => {
    expect(read('docs/tm.schema.json')).to.equal(upSchema());
    const isValid = new Ajv2020({ strict: false, validateFormats: false }).compile(JSON.parse(upSchema()));
    const shown = [...read('docs/up.md').matchAll(/```yaml\n([^]*?)```/g)].map(([, text]) => parse(text));
    expect(shown).to.not.be.empty;
    for (const file of shown) expect(isValid(file), JSON.stringify(isValid.errors)).to.equal(true);
    expect(isValid({ agents: { a: { builtin: 'echo', policy: { maxCallsPerHuor: 1 } } } })).to.equal(false);
  });

  it('derives from any budget a reservation with which every worker can start', () => {
    const property = fc.property(
      fc.integer({ min: 1, max: 1e8 }),
      fc.integer({ min: 1, max: 8 }),
      (cents, workers) => {
        const { reserveCostUsd, maxCostUsdPerDay } = policy.parse(policyOf({ budget: cents / 100, workers }));
        expect(reserveCostUsd * workers).to.be.below(maxCostUsdPerDay);
      },
    );
    fc.assert(property, { seed: 16, numRuns: 300 });
  });
});

describe('a change of tm.yaml', () => {
  const coder = {
    agent: 'claude',
    access: 'edit',
    cwd: '/repo',
    allowCommand: ['npm test'],
    worktree: true,
    meter: true,
    sandbox: true,
  };
  const limits = { maxCostUsdPerDay: 5, reserveCostUsd: 1, allowedRooms: [], activeHoursUTC: [9, 10] };
  const wanted = (settings, keys) => ({
    name: 'coder',
    settings: JSON.parse(JSON.stringify({ ...coder, ...settings })),
    policy: policy.parse({ ...limits, ...keys }),
    ...{ workers: 1, talksTo: [], schedules: [], digests: {} },
  });
  function needsYes(before, after) {
    const stored = [{ name: 'coder', policy: before.policy, contacts: [], schedules: [] }];
    const { changes } = makePlan({ wanted: [after], applied: [before], stored });
    expect(changes).to.not.be.empty;
    return changes.some(({ raises }) => raises);
  }

  it('is shown by the inner keys that differ, and not by all that stands beside them', () => {
    const shown = (before, after) => {
      const stored = before ? [{ name: 'coder', policy: before.policy, contacts: [], schedules: [] }] : [];
      return makePlan({ wanted: [after], applied: before && [before], stored }).changes.map(
        ({ what }) => what,
      );
    };
    const checks = (...command) => ({ checks: { lint: { command: ['lint'] }, tests: { command } } });
    const approving = wanted(checks('sh'), { core_loop: { plan_approval: true, pulse_every_n_tasks: 5 } });
    expect(shown(approving, wanted(checks('npm', 'test')))).to.deep.equal([
      'checks.tests.command: ["sh"] → ["npm","test"]',
      'core_loop.plan_approval: true → false, core_loop.pulse_every_n_tasks: 5 → 3',
    ]);
    const [added] = shown(undefined, approving);
    expect(added).to.include(', core_loop.plan_approval, core_loop.pulse_every_n_tasks: 5,');
    expect(added).to.not.include('intake');
  });

  // Each needs a yes one way, and none the other.
  const widenings = [
    [{ access: 'full' }],
    [{ allowCommand: ['npm test', 'sh'] }],
    [{ sandbox: undefined }],
    [{ meter: undefined }],
    [{ worktree: undefined }],
    [{ setup: 'sh x' }],
    [{ copy: ['.env'] }],
    [{ allowHost: ['example.com'] }],
    [{ allowPath: ['/home'] }],
    [{ env: ['AWS_SECRET_ACCESS_KEY'] }],
    [{ checks: { tests: { command: ['sh'] } } }],
    [{}, { maxCostUsdPerDay: 6 }],
    [{}, { maxCostUsdPerDay: undefined, reserveCostUsd: undefined }],
    [{}, { reserveCostUsd: 0.01 }],
    [{}, { maxCallsPerHour: 61 }],
    [{}, { activeHoursUTC: [] }],
    [{}, { triggers: ['questions', 'direct'] }],
  ];
  for (const [settings, keys = {}] of widenings)
    it(`needs a yes for a wider ${Object.keys({ ...settings, ...keys }).join(' and ')}, and none for its undoing`, () => {
      expect([needsYes(wanted(), wanted(settings, keys)), needsYes(wanted(settings, keys), wanted())]).to.eql(
        [true, false],
      );
    });

  for (const [key, narrow, wide] of [
    ['plan_approval', true, false],
    ['executor_enabled', false, true],
    ['executor_max_iterations', 20, 21],
    ['executor_max_task_attempts', 3, 4],
    ['executor_stop_on_budget', true, false],
    ['receipt_enabled', true, false],
  ])
    it(`needs a yes for core_loop.${key}: ${wide}, and none for its undoing`, () => {
      const before = wanted({}, { core_loop: { [key]: narrow } });
      const after = wanted({}, { core_loop: { [key]: wide, pulse_enabled: false, pulse_every_n_tasks: 9 } });
      expect([needsYes(before, after), needsYes(after, before)]).to.eql([true, false]);
    });

  it('needs a yes for another folder, a new schedule, and any key that has no rule', () => {
    expect(needsYes(wanted(), wanted({ cwd: '/' }))).to.equal(true);
    expect(needsYes(wanted({ output: 'claude' }), wanted({ output: 'text' }))).to.equal(true);
    expect(needsYes({ ...wanted(), runtime: 'nightly' }, wanted())).to.equal(true);
    expect(needsYes(wanted({}, { core_loop: { intake_enabled: true } }), wanted())).to.equal(true);
    expect(needsYes(wanted(), wanted({ laterKey: 1 }))).to.equal(true);
    expect(
      needsYes(wanted(), { ...wanted(), schedules: [{ cron: '* * * * *', tz: 'UTC', text: 'Go' }] }),
    ).to.equal(true);
  });
});
