// The commands that run on the server's machine.
import { Argument, type Command } from 'commander';
import { run } from '../framework/context.js';
import { command } from '../framework/help.js';
import type { ServiceChoice } from '../server/serve.js';
import type { ServerFlags } from '../server/settings.js';

const maintenance = () => import('../server/maintenance.js');

function withServerFlags(target: Command): Command {
  return target
    .option('--data-dir <folder>', 'where the private PostgreSQL keeps its data (TM_DATA_DIR)')
    .option('--settings <file>', "the server's settings, as JSON or YAML (TM_SETTINGS)");
}

export function addServeCommand(program: Command): void {
  withServerFlags(
    command(
      program,
      'serve',
      'Run the API, the scanner and the dispatcher, or one of them',
      'tm serve',
      'DATABASE_URL=postgresql://tm@db/tm tm serve scanner',
    ),
  )
    .addArgument(
      new Argument('[service]', 'only this one; it needs DATABASE_URL').choices([
        'api',
        'scanner',
        'dispatcher',
      ]),
    )
    .option('--host <address>', 'the address to listen on (default: 127.0.0.1)')
    .option('--port <n>', 'the port to listen on; 0 picks a free one')
    .option('--public-url <url>', 'the address in invitations and links (TM_PUBLIC_URL)')
    .action(
      run(async (context, service: ServiceChoice, flags: ServerFlags) =>
        (await import('../server/serve.js')).serve(context, service, flags),
      ),
    );
}

export function addDatabaseCommands(program: Command): void {
  withServerFlags(
    command(program, 'migrate', "Bring the database's schema up to date, as a start does", 'tm migrate'),
  ).action(run(async (context, flags: ServerFlags) => (await maintenance()).migrateDatabase(context, flags)));

  withServerFlags(
    command(program, 'backup <file>', 'Save the database, also while the server runs', 'tm backup tm.dump'),
  )
    .option('--force', 'replace the file if it exists')
    .action(
      run(async (context, file: string, flags: ServerFlags & { force?: boolean }) =>
        (await maintenance()).backUpDatabase(context, file, flags),
      ),
    );

  withServerFlags(
    command(
      program,
      'restore <file>',
      'Load a backup into an empty database',
      'tm restore tm.dump --data-dir restored',
    ),
  ).action(
    run(async (context, file: string, flags: ServerFlags) =>
      (await maintenance()).restoreDatabase(context, file, flags),
    ),
  );
}
