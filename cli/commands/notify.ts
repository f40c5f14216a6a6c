import type { Command } from 'commander';
import { places } from '../../shared/contract/console-places.js';
import { TmError } from '../../shared/contract/errors.js';
import { newsKinds } from '../../shared/contract/news-kinds.js';
import type { NotifyFlags, NotifySettings } from '../bridges/notify/settings.js';
import { type Context, run } from '../framework/context.js';
import { command } from '../framework/help.js';
import { keepHeapSmall } from '../framework/small-heap.js';
import { localTime, table } from '../output/format.js';
import { linkBase } from '../output/links.js';

const example = 'tm notify run --ntfy https://ntfy.sh/TOPIC';

const withTarget = (parent: Command) =>
  parent
    .option('--ntfy <url>', "an ntfy topic; any URL may be '$NAME', for that variable's value")
    .option('--slack <url>', 'a Slack incoming webhook')
    .option('--webhook <url>', 'any receiver of Standard Webhooks')
    .option('--secret <$name>', "the variable with that webhook's secret (default: $TM_WEBHOOK_SECRET)");

export function addNotifyCommands(program: Command): void {
  const notify = command(
    program,
    'notify',
    'Hear on your phone when an agent needs you',
    example,
    'tm notify list',
  );

  withTarget(
    command(
      notify,
      'run',
      'Send notifications until it is stopped, first those that it missed',
      example,
      "tm notify run --slack '$SLACK_URL' --on approval,paused --with-text",
    ),
  )
    .option(
      '--on <kinds>',
      `of ${newsKinds.join(', ')} (default: all, but no answer that took under a minute)`,
      (text) => text.split(',').map((kind) => kind.trim()),
    )
    .option('--name <name>', 'what its position is stored under (default: ntfy, slack or webhook)')
    .option('--with-text', "include the message's text")
    .action(run(runNotifier));

  withTarget(
    command(notify, 'test', 'Send one notification now', 'tm notify test --ntfy https://ntfy.sh/TOPIC'),
  ).action(run(sendTest));

  command(notify, 'list', 'List the stored positions of your notifiers and bridges', 'tm notify list').action(
    run(async ({ client, output }) => {
      const all = await client.readers.list();
      const rows = all.map(({ name, createdAt, fault }) => [name, localTime(createdAt), fault?.text]);
      await output.result(all, () =>
        all.length > 0 ? table([['NAME', 'SINCE', 'FAULT'], ...rows]) : 'No notifiers.',
      );
    }),
  );

  command(
    notify,
    'remove <name>',
    'Forget a position, and what has not been sent from it',
    'tm notify remove ntfy',
  ).action(
    run(async ({ client, output }, name: string) => {
      await output.result(await client.readers.remove(name), () => 'Removed.');
    }),
  );
}

async function readSettings(flags: NotifyFlags): Promise<NotifySettings> {
  const { settingsOf, variableIn } = await import('../bridges/notify/settings.js');
  if (flags.secret !== undefined && !variableIn(flags.secret))
    throw new TmError(
      'usage',
      "Every user of the machine can read a command's arguments. Give --secret the name of a variable, as in '$MY_SECRET'.",
    );
  return settingsOf(flags);
}

async function runNotifier(context: Context, flags: NotifyFlags): Promise<void> {
  const { client, output } = context;
  const settings = await readSettings(flags);
  const { Notifier } = await import('../bridges/notify/notifier.js');
  keepHeapSmall();
  await new Notifier(client, settings, context.untilInterrupted(), (event) => {
    void output.event(event, () => `${localTime(new Date(), { seconds: true })}  ${event.text}`);
  }).run();
}

async function sendTest({ client, output }: Context, flags: NotifyFlags): Promise<void> {
  const settings = await readSettings(flags);
  const [{ post }, base] = await Promise.all([import('../bridges/notify/post.js'), linkBase(client)]);
  const id = crypto.randomUUID();
  const words = { title: 'A test from Terminal Message', body: 'Notifications will arrive like this one.' };
  await post(settings, {
    id,
    kind: 'test',
    time: new Date().toISOString(),
    ...words,
    link: `${base.url}/${places.home()}`,
    urgent: false,
  });
  await output.result({ id, host: settings.url.host }, () => `${settings.url.host} has taken it.`);
  if (base.caveat) output.hint(base.caveat);
}
