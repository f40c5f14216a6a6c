import type { Command } from 'commander';
import { exitCodes } from '../../shared/contract/errors.js';
import { limits } from '../../shared/contract/limits.js';
import { writeReceipt } from '../../shared/plans/receipt.js';
import { shortId } from '../../shared/plans/standing.js';
import { parseRoomReference } from '../../shared/contract/references.js';
import type { Plan } from '../../shared/contract/schemas/plans.js';
import type { Project } from '../../shared/contract/schemas/projects.js';
import { type Context, run } from '../framework/context.js';
import { command } from '../framework/help.js';
import { describeProject, describeProjects, describeTurns, nextStep } from '../output/projects.js';
import { myLatestProject } from '../input/my-projects.js';
import { readPolicyFile } from '../input/policy-file.js';
import { textFrom } from '../input/text-input.js';
import { duration, several, wholeNumber } from '../input/values.js';

interface OpenFlags {
  plan?: string;
  stdin?: boolean;
  mention?: string[];
  key?: string;
  wait?: boolean;
  timeout?: number;
}

const timeoutFlag = [
  '--timeout <duration>',
  'how long to wait (default: 5m); the project outlasts it',
  duration,
] as const;

export function addProjectCommands(program: Command): void {
  const projects = command(
    program,
    'projects',
    'Have a large request planned, worked off and proved',
    "tm projects open Bot 'Build a CSV to JSON converter'",
  );

  command(
    projects,
    'open <to> [text]',
    'Ask an agent for a project',
    "tm projects open Bot 'Build a CSV to JSON converter' --wait",
    "tm projects open Bot 'Ship version 2' --plan plan.yaml",
  )
    .option('--plan <file>', 'your own {title, tasks}, as JSON or YAML, in place of the planner')
    .option('--stdin', 'read the text from stdin')
    .option('--mention <number>', 'in a group, the agent that it is for', several)
    .option('--key <key>', 'asked again with this key, it is opened only once')
    .option('--wait', 'then wait, as "projects wait" does')
    .option(...timeoutFlag)
    .action(run(open));

  command(projects, 'list', 'List the projects of your rooms', 'tm projects list')
    .option('--room <room>', 'only those of this room')
    .action(
      run(async ({ client, output, tm }, { room }: { room?: string }) => {
        const list = await client.projects.list({ room });
        await output.result(list, () => describeProjects(list, tm));
      }),
    );

  aboutProject(projects, 'show', 'Draw the task tree as it stands').action(
    run(async (context, id?: string) =>
      show(context, await context.client.projects.get(id ?? (await myLatestProject(context)))),
    ),
  );

  for (const [name, summary] of [
    ['reject', 'Refuse a plan that waits for your approval'],
    ['cancel', 'End a project for good, and stop its handler'],
    ['resume', 'Start another run after cap, budget or blocked'],
  ] as const) {
    command(projects, `${name} <id>`, summary, `tm projects ${name} 5f3a9c1e`).action(
      run(async (context, id: string) => show(context, await context.client.projects[name](id))),
    );
  }

  command(projects, 'approve <id>', 'Let a plan run', 'tm projects approve 5f3a9c1e --version 1')
    .option('--version <n>', 'the version that you read; refused if the plan has changed since', wholeNumber)
    .action(
      run(async (context, id: string, { version }: { version?: number }) =>
        show(context, await context.client.projects.approve(id, { version })),
      ),
    );

  aboutProject(projects, 'wait', 'Wait for the receipt; exit 0 only if complete')
    .option(...timeoutFlag)
    .action(
      run(async (context, id: string | undefined, { timeout }: { timeout?: number }) =>
        wait(context, id ?? (await myLatestProject(context)), timeout),
      ),
    );

  aboutProject(projects, 'receipt', 'Say what was proved and what was not').action(
    run(async (context, id?: string) => {
      const receipt = await context.client.projects.receipt(id ?? (await myLatestProject(context)));
      await context.output.result(receipt, () => receipt.text);
    }),
  );

  aboutProject(projects, 'log', 'List its turns, and what came of each').action(
    run(async (context, id?: string) => {
      const turns = await context.client.projects.turns(id ?? (await myLatestProject(context)));
      await context.output.result(turns, () => describeTurns(turns));
    }),
  );

  command(
    projects,
    'classify [text]',
    'Say whether intake takes a text for chat or for work; needs no server',
    "tm projects classify 'Build a small app for tracking invoices'",
  )
    .option('--stdin', 'read the text from stdin')
    .option('--policy <file>', "use this policy's phrases")
    .action(
      run(async ({ output }, typed: string | undefined, flags: { stdin?: boolean; policy?: string }) => {
        const { classify } = await import('../../shared/plans/intake/classify.js');
        const policy = flags.policy === undefined ? undefined : await readPolicyFile(flags.policy);
        const verdict = classify(await textFrom(typed, flags, limits.textBytes), policy?.core_loop);
        await output.result(verdict, () => `${verdict.kind}: ${verdict.reason}`);
      }),
    );
}

function aboutProject(projects: Command, name: string, summary: string): Command {
  return command(projects, name, summary, `tm projects ${name}`, `tm projects ${name} 5f3a9c1e`).argument(
    '[id]',
    'by default, the one that you asked for last',
  );
}

async function open(
  context: Context,
  to: string,
  typed: string | undefined,
  flags: OpenFlags,
): Promise<void> {
  const plan = flags.plan === undefined ? undefined : await readPlanFile(flags.plan);
  const text = await textFrom(typed ?? (flags.stdin ? undefined : plan?.title), flags, limits.textBytes);
  const project = await context.client.projects.open(parseRoomReference(to), text, {
    plan,
    mentions: flags.mention,
    key: flags.key,
    chain: process.env.TM_CHAIN || undefined,
  });
  if (!flags.wait && flags.timeout === undefined) return show(context, project);
  context.output.hint(`Opened project ${shortId(project.id)}.`);
  await wait(context, project.id, flags.timeout);
}

async function readPlanFile(path: string): Promise<Plan> {
  const [{ readConfigFile }, { plan }] = await Promise.all([
    import('../../sdk/config/config-file.js'),
    import('../../shared/contract/schemas/plans.js'),
  ]);
  return readConfigFile(path, plan, { code: 'invalid_plan' });
}

async function show({ output, tm }: Context, project: Project): Promise<void> {
  await output.result(project, () => describeProject(project));
  output.hint(nextStep(project, tm));
}

async function wait(context: Context, id: string, timeoutMs?: number): Promise<void> {
  const project = await context.client.projects.wait(id, { timeoutMs });
  if (project.state === 'stopped') await context.output.result(project, () => writeReceipt(project));
  else await show(context, project);
  if (project.stopReason === 'complete') return;
  process.exitCode = project.stopReason === null ? exitCodes.stillWaiting : exitCodes.failed;
}
