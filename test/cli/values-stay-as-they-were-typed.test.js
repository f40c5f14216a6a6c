import { expect } from 'chai';
import fc from 'fast-check';
import { readPolicyFile } from '#dist/cli/input/policy-file.js';
import { readUpFile } from '#dist/cli/up/file/read.js';
import { readConfigFile } from '#dist/sdk/config/config-file.js';
import { loadLocalConfig } from '#dist/sdk/config/local-config.js';
import { plan } from '#dist/shared/contract/schemas/plans.js';
import { nextRun } from '#dist/shared/schedules/cron.js';
import { useCli } from '../support/cli.js';
import { useServer } from '../support/server.js';
import { refusal } from '../support/waiting.js';

describe('a value as a person types it', () => {
  const server = useServer();
  const cli = useCli();
  const readPlan = (text) => readConfigFile(cli.file('plan.yaml', text), plan);
  const readAgent = async (keys) =>
    (await readUpFile(cli.file('tm.yaml', `agents:\n  007:\n    builtin: echo\n    ${keys}`))).agents[0];
  const faultOf = async (reading) => (await refusal(reading)).message;
  const tasks = 'tasks: [{ title: Do, acceptance: Done }]';

  it('stays text wherever text is wanted, whatever number or switch it looks like', async () => {
    const digits = fc.stringMatching(/^[+-]?(0x|0o|\.)?\d{1,22}(\.\d{1,4})?(e\d)?$/);
    const words = [...fc.sample(digits, { seed: 1, numRuns: 60 }), '007', '1.10', '1.000', 'True', '.inf'];
    const config = cli.file('c.yaml', `checks: { 007: { timeoutSec: 010, command: [${words.join(', ')}] } }`);
    expect((await loadLocalConfig({ config })).checks['007']).to.deep.include({
      command: words,
      timeoutSec: 10,
    });
    expect((await readPlan(`title: 2.10\n${tasks}`)).title).to.equal('2.10');
    const agent = await readAgent('checks: { a: { command: [echo, 007] } }\n    policy: { maxAttempts: 02 }');
    expect([agent.name, agent.settings.checks.a.command, agent.policy.maxAttempts]).to.eql([
      '007',
      ['echo', '007'],
      2,
    ]);
  });

  it('is refused, with its line and both readings, if it may be thousands or a fraction', async () => {
    const told = '500.000 can be read in two ways. Write 500000 or 500';
    for (const [name, text] of [
      ['p.yaml', 'reserveTokens: 5\nmaxTokensPerDay: 500.000'],
      ['p.json', '{"reserveTokens": 5,\n"maxTokensPerDay": 500.000}'],
    ])
      expect(await faultOf(readPolicyFile(cli.file(name, text)))).to.include(`line 2: ${told}`);
    expect(await faultOf(readAgent('budget: 1.255'))).to.include(
      'line 4: 1.255 can be read in two ways. Write 1255 or 1.2550',
    );
    const as = cli.profile('me', await server.identity('Me'));
    for (const args of [
      ['runtimes', 'set', 'a', 'maxTokensPerDay=500.000'],
      ['up', '--agent', 'echo', '--budget', '500.000'],
    ])
      expect((await cli.failure([...as, ...args])).message).to.include(told);
    expect(
      await readPolicyFile(cli.file('p.yaml', 'maxCostUsdPerDay: 2.50\nreserveCostUsd: 0.005')),
    ).to.include({
      maxCostUsdPerDay: 2.5,
      reserveCostUsd: 0.005,
    });
  });

  for (const [line, mend] of [
    ['maxCallsPerHour: 500,000', 'write digits alone'],
    ['maxCallsPerHour: 5k', 'write digits alone'],
    ['showSteps: yes', 'write true or false'],
  ])
    it(`${line} is told to ${mend}`, async () => {
      expect(await faultOf(readPolicyFile(cli.file('p.yaml', line))))
        .to.include('line 1')
        .and.include(mend);
    });

  it('loses no end to a comment, while an ordinary comment stays one', async () => {
    for (const title of ['Fix issue #12 today', 'Fix #12', 'Post it in #general'])
      expect(await faultOf(readPlan(`${tasks}\ntitle: ${title}`))).to.match(
        /line 2: YAML takes "#.*in quotes/,
      );
    for (const [typed, title] of [
      ['"Fix issue #12" #1 first', 'Fix issue #12'],
      ['Fix it # 12 is its number', 'Fix it'],
      ['Fix it   #12', 'Fix it'],
      ['Fix #later', 'Fix'],
      ['Port to C#', 'Port to C#'],
    ])
      expect((await readPlan(`#12\ntitle: ${typed}\n${tasks}`)).title).to.equal(title);
  });

  it('in a local config opens as it always did, with a warning where it is in doubt', async () => {
    const config = cli.file('c.yaml', 'tools:\n  exec:\n    timeoutSec: 1.800');
    const { code, stdout, stderr } = await cli.run(['--config', config, 'exec', '--', 'echo', 'ran']);
    await cli.run(['process', 'shutdown']);
    expect([code, stdout], stderr).to.eql([0, 'ran\n']);
    expect(stderr).to.equal(`Warning: ${config}, line 3: 1.800 can be read in two ways. Write 1800 or 1.8\n`);
  });

  it('may have its key spelled as the reference spells it', async () => {
    const read = (text) => readPolicyFile(cli.file('p.yaml', text));
    const mixed = 'core_loop.executor_enabled: true\ncore_loop: { intake_enabled: true }';
    expect((await read(mixed)).core_loop).to.include({ executor_enabled: true, intake_enabled: true });
    expect(
      (await readAgent('policy: { core_loop.executor_enabled: true }')).policy.core_loop.executor_enabled,
    ).to.equal(true);
    const config = cli.file('c.yaml', 'tools.exec.workspace: 007\nchecks: { a.b: { command: [ls] } }');
    const { tools, checks } = await loadLocalConfig({ config });
    expect([tools.exec.workspace, Object.keys(checks)]).to.eql([`${cli.home}/007`, ['a.b']]);
    expect(await faultOf(read('\ncore_loop.executor_enable: true'))).to.match(
      /line 2: .*did you mean "executor_enabled"/,
    );
    expect(await faultOf(read(`${mixed}\ncore_loop.intake_enabled: false`))).to.match(
      /line 3: .*given twice/,
    );
  });

  it('replaces no policy when the file is empty', async () => {
    const { me, bot } = await server.pair();
    const { version } = await bot.runtimes.apply('a', { policy: { allowedSenders: [me.number] } });
    const file = ['--policy', cli.file('p.yaml', '# nothing yet\n')];
    for (const args of [
      ['runtimes', 'configure', 'a', '--version', String(version)],
      ['runtimes', 'apply', 'a'],
      ['worker', 'run', 'a', '--builtin', 'echo', '--apply-policy'],
    ])
      expect((await cli.failure([...cli.profile('bot', bot), ...args, ...file])).message).to.include(
        'is empty',
      );
    expect((await bot.runtimes.list())[0].policy.allowedSenders).to.eql([me.number]);
  });

  it("is no zone's abbreviation, but one that is stored goes on with a warning", async () => {
    const { me, bot } = await server.pair();
    const told =
      '"BST" is an abbreviation, which is read as Asia/Dhaka. Name the place, such as Europe/London';
    const windowsIn = (timeZone) => ({ activeWindows: [{ from: '09:00', to: '17:00', timeZone }] });
    const { id } = await bot.runtimes.apply('a', { policy: windowsIn('CET') });
    for (const refused of [
      () => me.schedules.add('Bot', 'Hi', { cron: '0 9 * * *', timeZone: 'BST' }),
      () => bot.runtimes.apply('a', { policy: windowsIn('BST') }),
      () => bot.runtimes.apply('b', { policy: windowsIn('BST') }),
      () => readAgent(`policy: ${JSON.stringify(windowsIn('BST'))}`),
      () => readAgent('schedules: [{ cron: 0 9 * * *, tz: BST, text: Hi }]'),
    ])
      expect(await faultOf(refused())).to.include(told);

    await server.sql(
      `UPDATE runtimes SET policy = replace(policy::text, 'CET', 'BST')::jsonb WHERE id = $1`,
      [id],
    );
    await server.worker(bot, { name: 'a', policy: windowsIn('BST'), handler: () => ({}) });
    const changed = await cli.run([...cli.profile('bot', bot), 'runtimes', 'set', 'a', 'maxAttempts=2']);
    expect(changed.stdout, changed.stderr).to.include(told);
  });

  it("may be a day's or a month's whole name in a cron expression", () => {
    const next = (cron) =>
      nextRun({ cron, timeZone: 'UTC' }, new Date('2030-01-01')).toISOString().slice(0, 10);
    expect(['0 9 * * monday', '0 9 * * Thurs-FRIDAY', '0 9 1 september,march *'].map(next)).to.eql([
      '2030-01-07',
      '2030-01-03',
      '2030-03-01',
    ]);
  });
});
