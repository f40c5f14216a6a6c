import { type Command, Option } from 'commander';
import { TmError } from '../../shared/contract/errors.js';
import type { RunFlags } from '../bridges/telegram/run.js';
import { apiRootRule, defaultApiRoot, parseApiRoot, tokenVariable } from '../bridges/telegram/settings.js';
import { run } from '../framework/context.js';
import { command } from '../framework/help.js';
import { duration } from '../input/values.js';

export function addTelegramCommands(program: Command): void {
  const telegram = command(program, 'telegram', 'Talk to your agents from your phone', 'tm telegram run');

  command(
    telegram,
    'run',
    `Serve one Telegram chat, through the bot whose token is in ${tokenVariable}`,
    'tm telegram run',
    'tm telegram run --agent coder',
  )
    .option('--agent <name>', 'whom the chat asks until it chooses with /agent')
    .option('--api-root <url>', 'the Bot API server', defaultApiRoot)
    .addOption(
      new Option('--pace <duration>', 'the time between two messages, after a burst of three')
        .argParser(duration)
        .default(1000, '1s'),
    )
    .action(
      run(async (context, flags: RunFlags) => {
        // Checked here, since commander would print the value, and a token may have been pasted with it.
        const apiRoot = parseApiRoot(flags.apiRoot);
        if (!apiRoot) throw new TmError('usage', `--api-root ${apiRootRule}.`);
        await (await import('../bridges/telegram/run.js')).runTelegram(context, { ...flags, apiRoot });
      }),
    );

  command(
    telegram,
    'pair',
    'Print a new code, which pairs the chat that sends it',
    'tm telegram pair',
  ).action(run(async (context) => (await import('../bridges/telegram/pair.js')).pair(context)));

  command(telegram, 'unpair', 'Shut the paired chat out', 'tm telegram unpair').action(
    run(async (context) => (await import('../bridges/telegram/pair.js')).unpair(context)),
  );
}
