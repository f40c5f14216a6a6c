import { type Command, Option } from 'commander';
import { run } from '../framework/context.js';
import { command } from '../framework/help.js';
import { readPolicyFile } from '../input/policy-file.js';
import { wholeNumber } from '../input/values.js';
import { describeRuntime } from '../output/runtimes.js';

const policyFlag = ['--policy <file>', 'the whole new policy, as JSON or YAML'] as const;

export function addPolicyCommands(runtimes: Command): void {
  command(
    runtimes,
    'set <runtime> <changes...>',
    'Change keys of its policy, also while jobs run',
    'tm runtimes set coder maxCostUsdPerDay=10 reserveCostUsd=2',
    'tm runtimes set coder triggers=questions,direct core_loop.plan_approval=true',
    'tm runtimes set coder maxCallsPerHour=   # back to the default',
  ).action(
    run(async ({ client, output }, name: string, words: string[]) => {
      const { parseChanges } = await import('../input/policy-changes.js');
      const runtime = await client.runtimes.set(name, parseChanges(words));
      await output.result(runtime, () => describeRuntime(runtime));
    }),
  );

  command(
    runtimes,
    'apply <runtime>',
    'Create it with a policy, or replace its policy, also while jobs run',
    'tm runtimes apply coder/nightly --policy policy.yaml',
  )
    .requiredOption(...policyFlag)
    .addOption(
      new Option('--from <start>', 'where a new one starts (default: beginning)').choices([
        'beginning',
        'now',
      ]),
    )
    .action(
      run(async ({ client, output }, name: string, flags: { policy: string; from?: 'beginning' | 'now' }) => {
        const runtime = await client.runtimes.apply(name, {
          ...flags,
          policy: await readPolicyFile(flags.policy, { replaces: true }),
        });
        await output.result(runtime, () => describeRuntime(runtime));
      }),
    );

  command(
    runtimes,
    'configure <runtime>',
    'Replace its policy, if it is at that version and no job runs',
    'tm runtimes configure assistant --version 1 --policy policy.yaml',
  )
    .requiredOption('--version <n>', 'the version that "inspect" shows now', wholeNumber)
    .requiredOption(...policyFlag)
    .action(
      run(async (context, name: string, { version, policy: file }: { version: number; policy: string }) => {
        const policy = await readPolicyFile(file, { replaces: true });
        const runtime = await context.client.runtimes.configure(name, { version, policy });
        await context.output.result(runtime, () => describeRuntime(runtime));
      }),
    );
}
