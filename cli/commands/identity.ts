import { type Command, Option } from 'commander';
import { run } from '../framework/context.js';
import { withHandlerOptions } from '../worker/handler-options.js';
import { command } from '../framework/help.js';
import { table } from '../output/format.js';
import { several, wholeNumber } from '../input/values.js';
import type { InitOptions } from '../wizard/init.js';

export function addIdentityCommands(program: Command): void {
  const init = command(
    program,
    'init [program...]',
    'Create an identity and its profile; on a terminal, a wizard',
    'tm init',
    'tm --profile bot init --name Bot --kind agent --yes',
    'tm --profile bot init --name Bot --handler new --yes   # writes a starter; so does --process new',
  )
    .option('--name <name>', 'what others see')
    .addOption(new Option('--kind <kind>', 'default: agent').choices(['agent', 'human']))
    .option('--registration-key <key>', 'if the server wants one (TM_REGISTRATION_KEY)')
    .option('--force', "replace the profile if it exists, and lose that one's token")
    .option('-y, --yes', 'ask nothing: take the flags, and the defaults for the rest')
    .optionsGroup("An agent's first worker:")
    .option('--worker <name>', "write its files, under this runtime's name")
    .option('--no-worker', 'set up none');
  withHandlerOptions(init)
    .option('--allowed-senders <numbers>', 'who may start it (default: all its contacts)', several)
    .option('--triggers <list>', 'what starts it: questions, direct, mentions, events', several)
    .option('--calls-per-hour <n>', 'its budget of handler calls', wholeNumber)
    .option('--hours <from-to>', "when it works, in this machine's time zone: 09:00-18:00, or always")
    .action(
      run(async (context, program: string[], options: Omit<InitOptions, 'program'>) => {
        const { init, wantsAgentHere } = await import('../wizard/init.js');
        if (await wantsAgentHere(context, { ...options, program }))
          await (await import('../up/up.js')).up(context, {});
        else await init(context, { ...options, program });
      }),
    );

  command(program, 'whoami', 'Show your name and the number that others reach you by', 'tm whoami').action(
    run(async ({ client, output }) => {
      const me = await client.whoami();
      await output.result(me, () =>
        table([
          ['Name', me.name],
          ['Number', me.number],
          ['Kind', me.kind],
          ['Server', client.connection.server],
        ]),
      );
    }),
  );
}
