import { type Command, Option } from 'commander';
import { accessLevels } from '../../sdk/agents/access/levels.js';
import { agentNames } from '../../sdk/agents/vendors/catalog.js';
import { builtins } from '../../sdk/handlers/builtins.js';
import { run } from '../framework/context.js';
import { command } from '../framework/help.js';
import { dollars, duration } from '../input/values.js';
import type { DownFlags } from '../up/down.js';
import type { UpFlags } from '../up/up.js';

const fileOption = ['--file <file>', 'default: tm.yaml in this folder'] as const;

export function addUpCommands(program: Command): void {
  command(
    program,
    'up',
    'Start the agents of tm.yaml, with all that they need; with no file, write one',
    'tm up --agent claude --budget 5 --detach',
    'tm up',
    'tm up --host 0.0.0.0 --public-url https://tm.example.com --detach',
  )
    .option(...fileOption)
    .option('-d, --detach', 'leave them running, and return')
    .option('-y, --yes', 'allow more access or money than was last applied')
    .optionsGroup('For a first tm.yaml:')
    .addOption(
      new Option('--agent <name>', 'what answers').choices([...agentNames, ...Object.keys(builtins)]),
    )
    .option('--name <name>', 'what you call it (default: as --agent)')
    .addOption(
      new Option('--access <level>', 'what it may do (default: edit in a repository, else read)').choices(
        accessLevels,
      ),
    )
    .option('--budget <dollars>', 'the most that it may spend in a UTC day (default: 5)', dollars)
    .optionsGroup('For the embedded server, which remembers them:')
    .option('--host <address>', 'the address to listen on (default: 127.0.0.1)')
    .option('--port <n>', 'the port to listen on; 0 picks a free one')
    .option('--public-url <url>', 'the address in invitations and links')
    .option('--data-dir <folder>', 'where its PostgreSQL keeps its data')
    .action(
      run(async (context, flags: UpFlags) =>
        flags.detach
          ? (await import('../up/up.js')).up(context, flags)
          : (await import('../up/foreground.js')).upInForeground(context, flags),
      ),
    );

  command(program, 'down', 'Stop what "tm up" started; all data stays', 'tm down', 'tm down --all --grace 0s')
    .option(...fileOption)
    .addOption(new Option('--all', 'every file that is up').conflicts('file'))
    .option('--grace <duration>', 'how long a running job may go on (default: 25s)', duration)
    .action(run(async (context, flags: DownFlags) => (await import('../up/down.js')).down(context, flags)));
}

export function addServiceCommands(program: Command): void {
  const load = () => import('../up/service/service.js');
  const service = command(
    program,
    'service',
    'Start what is up at boot, through systemd or launchd',
    'tm service install',
  );
  command(service, 'install', 'Install the service for this user, and start it', 'tm service install').action(
    run(async (context) => (await load()).installService(context)),
  );
  command(service, 'status', 'Show whether it is installed, and what it starts', 'tm service status').action(
    run(async (context) => (await load()).showService(context)),
  );
  command(service, 'uninstall', 'Stop and remove it', 'tm service uninstall').action(
    run(async (context) => (await load()).uninstallService(context)),
  );
}
