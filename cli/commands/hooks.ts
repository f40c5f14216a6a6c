import { type Command, InvalidArgumentError } from 'commander';
import type { HookCondition, HookDelivery } from '../../shared/contract/schemas/hooks.js';
import { type Context, run } from '../framework/context.js';
import { command } from '../framework/help.js';
import { wholeNumber } from '../input/values.js';
import { lines, localTime, quoted, table } from '../output/format.js';
import { linkBase } from '../output/links.js';

interface AddFlags {
  name: string;
  github?: boolean;
  when?: HookCondition[];
  template?: string;
}

const example =
  'tm hooks add coder --name ci --github --when event=workflow_run --when workflow_run.conclusion=failure';

export function addHookCommands(program: Command): void {
  const hooks = command(
    program,
    'hooks',
    'Let GitHub or another system ask your agent',
    example,
    'tm hooks log ci',
  );

  command(
    hooks,
    'add <agent>',
    'Make an address at which a POST becomes a question, and print its secret once',
    example,
    'tm hooks add coder --name alerts --template alert.txt',
  )
    .requiredOption('--name <name>', 'what you call it')
    .option('--github', "check GitHub's signature, in place of a bearer token")
    .option('--when <field=value>', 'ask only if the field has this value; may be repeated', addCondition)
    .option('--template <file>', 'the question, in which {a.b.c} stands for a field of the body')
    .action(run(add));

  command(hooks, 'list', 'List your webhooks', 'tm hooks list').action(
    run(async ({ client, output }) => {
      const all = await client.hooks.list();
      const rows = all.map(({ name, agent, github, url, when }) => [
        name,
        agent.name,
        github ? 'GitHub' : 'bearer',
        url,
        when.map(({ field, value }) => `${field}=${value}`).join(' '),
      ]);
      await output.result(all, () =>
        all.length > 0 ? table([['NAME', 'AGENT', 'PROOF', 'URL', 'WHEN'], ...rows]) : 'No webhooks.',
      );
    }),
  );

  command(hooks, 'log <name>', 'Show what became of its latest deliveries', 'tm hooks log ci')
    .option('--limit <n>', 'deliveries, up to 100', wholeNumber, 20)
    .action(
      run(async ({ client, output }, name: string, { limit }: { limit: number }) => {
        const all = await client.hooks.log(name, { limit });
        await output.result(all, () => (all.length > 0 ? describeLog(all) : 'No deliveries yet.'));
      }),
    );

  command(hooks, 'remove <name>', 'End a webhook; its questions stay', 'tm hooks remove ci').action(
    run(async ({ client, output }, name: string) => {
      await output.result(await client.hooks.remove(name), () => 'Removed.');
    }),
  );
}

function addCondition(text: string, earlier: HookCondition[] = []): HookCondition[] {
  const [, field, value] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (field === undefined || value === undefined)
    throw new InvalidArgumentError('Give FIELD=VALUE, as in action=opened.');
  return [...earlier, { field, value }];
}

async function add(
  { client, output, tm }: Context,
  agent: string,
  { name, github, when, template: file }: AddFlags,
): Promise<void> {
  const template =
    file === undefined
      ? undefined
      : await (await import('../../sdk/config/config-file.js')).readTextFile(file);
  const { caveat } = await linkBase(client);
  const hook = await client.hooks.add(agent, { name, github, when, template });
  await output.result(hook, () => lines(`URL:    ${hook.url}`, `Secret: ${hook.secret}`));
  output.hint(
    lines(
      `The secret is shown only this once. Whoever has it can give work to ${hook.agent.name}, with all the access and budget that you have set.`,
      github
        ? "Enter both on GitHub, under the repository's Settings, Webhooks."
        : 'Send it as "Authorization: Bearer SECRET".',
      `Then see: ${tm} hooks log ${quoted(hook.name)}`,
    ),
  );
  if (caveat && github) output.warn(caveat);
}

function describeLog(deliveries: HookDelivery[]): string {
  return table([
    ['TIME', 'OUTCOME', 'EVENT', 'DELIVERY', 'DETAIL'],
    ...deliveries.map(({ at, outcome, event, deliveryId, detail, messageId, question }) => [
      localTime(at, { seconds: true }),
      outcome,
      event,
      deliveryId,
      detail ?? (messageId && `question ${messageId}: ${question}`),
    ]),
  ]);
}
