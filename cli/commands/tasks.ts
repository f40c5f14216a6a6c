import { type Command, Option } from 'commander';
import type { Output } from '../../shared/contract/endpoints.js';
import { TmError } from '../../shared/contract/errors.js';
import { limits } from '../../shared/contract/limits.js';
import type { PlannedTask } from '../../shared/contract/schemas/plans.js';
import { type Context, run } from '../framework/context.js';
import { command } from '../framework/help.js';
import { describeTask, nextStep } from '../output/projects.js';
import { textFrom } from '../input/text-input.js';
import { several, wholeNumber } from '../input/values.js';

type UpdateFlags = Partial<Omit<PlannedTask, 'check'>> & { check?: string | false };

function withTaskFlags(parent: Command): Command {
  return parent
    .addOption(
      new Option('--priority <level>', 'among ready tasks, the highest goes first').choices([
        'critical',
        'high',
        'medium',
        'low',
      ]),
    )
    .option(
      '--depends-on <positions>',
      "the tasks that must be done first, such as 1,3; '' for none",
      positions,
    )
    .option('--check <name>', "the operator's check that must pass");
}

function positions(text: string, earlier: number[] = []): number[] {
  return [...earlier, ...several(text).map(wholeNumber)];
}

export function addTaskCommands(program: Command): void {
  const tasks = command(program, 'tasks', "Keep a project's ledger by hand", 'tm tasks list 5f3a9c1e');

  command(
    tasks,
    'list <project>',
    'List its tasks with their criteria and evidence',
    'tm tasks list 5f3a9c1e',
  ).action(
    run(async ({ client, output }, project: string) => {
      const list = await client.tasks.list(project);
      await output.result(list, () => list.map(describeTask).join('\n') || 'No tasks: it has no plan.');
    }),
  );

  withTaskFlags(
    command(
      tasks,
      'add <project> <title>',
      'Add a task to the plan',
      "tm tasks add 5f3a9c1e 'Write the README' --acceptance 'It shows one example' --depends-on 1,2",
    ).requiredOption('--acceptance <text>', 'how anyone can tell that it is done'),
  ).action(
    run(async (context, project: string, title: string, flags: Omit<PlannedTask, 'title'>) =>
      show(context, await context.client.tasks.add(project, { title, ...flags })),
    ),
  );

  withTaskFlags(
    command(
      tasks,
      'update <project> <task>',
      'Change a task that has not ended',
      'tm tasks update 5f3a9c1e 2 --priority high',
    )
      .option('--title <text>', 'its new title')
      .option('--acceptance <text>', 'how anyone can tell that it is done'),
  )
    .option('--no-check', 'remove its check; only the requester may')
    .action(
      run(async (context, project: string, task: string, flags: UpdateFlags) => {
        if (Object.keys(flags).length === 0)
          throw new TmError(
            'usage',
            'Say what to change: --title, --acceptance, --priority, --depends-on or --check.',
          );
        const changes = { ...flags, check: flags.check === false ? null : flags.check };
        await show(context, await context.client.tasks.update(project, task, changes));
      }),
    );

  command(
    tasks,
    'complete <project> <task>',
    'Record a task as done, with evidence',
    "tm tasks complete 5f3a9c1e 2 --evidence 'Merged as 4f2a91c'",
  )
    .option('--evidence <text>', 'what shows that it is done')
    .option('--stdin', 'read the evidence from stdin')
    .action(
      run(async (context, project: string, task: string, flags: { evidence?: string; stdin?: boolean }) => {
        if (flags.evidence === undefined && !flags.stdin)
          throw new TmError(
            'usage',
            'A task is done only with evidence. Give --evidence TEXT, or pipe it in with --stdin.',
          );
        const evidence = await textFrom(flags.evidence, flags, limits.evidenceBytes);
        await show(context, await context.client.tasks.complete(project, task, evidence));
      }),
    );

  command(
    tasks,
    'drop <project> <task>',
    'Give a task up for good',
    "tm tasks drop 5f3a9c1e 3 --reason 'Out of scope'",
  )
    .option('--reason <text>', 'why, for the receipt')
    .action(
      run(async (context, project: string, task: string, { reason }: { reason?: string }) =>
        show(context, await context.client.tasks.drop(project, task, reason)),
      ),
    );
}

async function show({ output, tm }: Context, task: Output<'tasks.add'>): Promise<void> {
  await output.result(task, () => describeTask(task));
  if (task.project.state !== 'active') output.hint(nextStep(task.project, tm));
}
