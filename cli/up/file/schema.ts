// tm.yaml. docs/tm.schema.json is generated from this.
import { z } from 'zod';
import { accessLevels } from '../../../sdk/agents/access/levels.js';
import { toolKinds } from '../../../sdk/agents/drivers/acp/tool-kinds.js';
import { agentNames } from '../../../sdk/agents/vendors/catalog.js';
import { checkSettings, commandWords } from '../../../sdk/config/check-settings.js';
import { systemText } from '../../../sdk/config/system-text.js';
import { builtins } from '../../../sdk/handlers/builtins.js';
import { outputFormats } from '../../../sdk/handlers/command/output-formats.js';
import { variableNames } from '../../../sdk/handlers/program-config.js';
import { limits } from '../../../shared/contract/limits.js';
import { newsKinds } from '../../../shared/contract/news-kinds.js';
import { sendFields } from '../../../shared/contract/schemas/messages.js';
import { key, name } from '../../../shared/contract/schemas/primitives.js';
import { describeUnknown, list, strict } from '../../../shared/contract/validate.js';
import { tokenVariable } from '../../bridges/telegram/settings.js';

const mostItems = 64;

function oneOf<const Value extends string>(values: readonly Value[]) {
  return z.enum(values, { error: ({ input }) => describeUnknown('value', String(input), values) });
}

const text = systemText.min(1);
const several = <Item extends z.ZodType>(item: Item) => list(item, mostItems);

const schedule = strict({
  cron: key.describe('Minute, hour, day of month, month, day of week'),
  tz: key.default('UTC').describe('A zone such as Europe/Istanbul'),
  text: sendFields.text.describe('The question, which is asked in your name'),
});
export type WantedSchedule = z.output<typeof schedule>;

const agent = strict({
  agent: oneOf(agentNames).describe('A coding agent'),
  builtin: oneOf(Object.keys(builtins) as (keyof typeof builtins)[]).describe('A handler that is built in'),
  handler: text.describe('A JavaScript module that exports handle'),
  process: text.describe('The config of a program that speaks the process ABI'),
  command: commandWords.describe('A program that reads a prompt on stdin and prints the answer'),
  acp: commandWords.describe('A program that speaks the Agent Client Protocol'),
  args: commandWords.describe("The coding agent's own arguments"),
  access: oneOf(accessLevels).describe('What the coding agent may do; by default read'),
  allowCommand: several(text).describe('The beginnings of commands that it may run unasked'),
  model: text.describe("The coding agent's model"),
  output: oneOf(outputFormats).describe('What the command prints'),
  allow: several(oneOf(toolKinds)).describe('The kinds of tool that an ACP agent is permitted'),
  prompt: text.describe('A file with a template for the prompt'),
  cwd: text.describe("Where it works; by default this file's folder"),
  env: variableNames.unwrap().describe('The names of variables that it is given; never their values'),
  handlerTimeout: z.int().positive().describe('How long one job may run, in milliseconds'),
  worktree: z.boolean().describe('Work on a branch for each thread and project, outside the checkout'),
  setup: text.describe('A shell line that runs once in each worktree'),
  copy: several(text).describe('Ignored files and folders, relative to `cwd`, that each worktree gets'),
  sandbox: z
    .boolean()
    .describe('Confine the program, `setup` and the checks to their folder, with no network'),
  allowHost: several(text).describe('Hosts that the sandbox may reach'),
  allowPath: several(text).describe('Folders that the sandbox may read'),
  meter: z
    .boolean()
    .describe("Hold the provider's key, and stop the program at the budget, also within a run"),
  allowSearch: z.boolean().describe("Let the provider's web search through the meter, which cannot bound it"),
  budget: z
    .number('must be a number of dollars a day, such as 5')
    .min(0.01)
    .max(1e6)
    .describe('Dollars a UTC day'),
  workers: z.int().min(1).max(limits.concurrency).describe('How many jobs run at once; by default 1'),
  talksTo: several(name).describe(
    'The agents of this file that are its contacts. A coding agent is told how to ask them.',
  ),
  projects: z
    .boolean()
    .describe('Plan a large request as a project, and work it off once you approve the plan'),
  checks: checkSettings.describe("The commands that prove a project's tasks"),
  policy: z.record(z.string(), z.unknown()).describe("Any keys of a runtime's policy"),
  schedules: several(schedule).describe('Questions that it is asked again and again'),
  runtime: name.describe('Which of its runtimes this is, if it has several'),
}).partial();
export type AgentEntry = z.output<typeof agent>;

const address = (what: string) => text.describe(`The URL of ${what}, or $NAME for a variable that holds it`);

export const notifier = strict({
  ntfy: address('an ntfy topic'),
  slack: address('a Slack incoming webhook'),
  webhook: address('a receiver of Standard Webhooks'),
  secret: text.describe("That webhook's secret, or $NAME; by default $TM_WEBHOOK_SECRET"),
  on: list(oneOf(newsKinds), mostItems, 1).describe('By default all, but no answer that took under a minute'),
  withText: z.boolean().describe("Include the message's text"),
  name: name.describe('What its position is stored under; by default ntfy, slack or webhook'),
}).partial();
export type NotifyEntry = z.output<typeof notifier>;

const telegram = strict({
  agent: name.describe("Whom the chat asks until it chooses; by default this file's first agent"),
  apiRoot: text.describe('Another Bot API server'),
  token: z.never(`does not belong in this file. Put it in the variable ${tokenVariable}`),
})
  .partial()
  .nullable()
  .describe(`One Telegram chat talks to your agents, through the bot whose token is in ${tokenVariable}`);

export const upFile = strict({
  agents: z
    .record(
      name.refine((text) => !text.includes('/'), 'cannot hold "/"'),
      agent,
      {
        error: (issue) =>
          issue.code === 'invalid_key'
            ? `an agent's name ${issue.issues[0]?.message}`
            : 'must give each agent under its name, as in "agents: { coder: { agent: claude } }"',
      },
    )
    .describe('Each agent, under its name'),
  notify: several(notifier).optional().describe('Where you are told when an agent needs you'),
  telegram: telegram.optional(),
});
export type UpFile = z.output<typeof upFile>;
