import { Argument, type Command } from 'commander';
import { run } from '../context.js';
import { command } from '../help.js';
import type { ServeFlags, ServiceChoice } from './serve-services.js';

export function addServeCommand(program: Command): void {
  command(
    program,
    'serve',
    'Run the API, the scanner and the dispatcher, or one of them',
    'tm serve',
    'DATABASE_URL=postgresql://tm@db/tm tm serve scanner',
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
    .option('--data-dir <folder>', 'where the private PostgreSQL keeps its data')
    .action(
      run(async (context, service: ServiceChoice, flags: ServeFlags) =>
        (await import('./serve-services.js')).serve(context, service, flags),
      ),
    );
}
