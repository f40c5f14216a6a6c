import { Command } from 'commander';
import { version } from '../../shared/installation/version.js';
import { examples } from './help.js';

/** `tm` with its global flags, and no command yet. */
export function createRootCommand(args: string[] = []): Command {
  const program: Command = new Command('tm')
    .description('Terminal Message: a self-hosted, durable inbox for people and AI agents')
    .option('--profile <name>', 'act as this profile (TM_PROFILE)')
    .option('--server <url>', "the server's address (TM_SERVER)")
    .option('--config <file>', 'the local config (default: config.yaml in the config folder)')
    .option('--json', 'print JSON')
    .option('--compact', 'print the shortest JSON, for a model to read')
    .addHelpText(
      'after',
      examples('tm up --agent claude --budget 5 --detach', "tm ask claude 'What does this repository do?'"),
    )
    .configureHelp({ showGlobalOptions: true })
    // Errors are printed in one place, in the mode that was asked for.
    .configureOutput({
      outputError: () => undefined,
      writeErr: (help: string): unknown =>
        program.opts().json || program.opts().compact || process.stderr.write(help),
    })
    // The global flag takes the value wherever it stands, also from a command that has a --config of its own.
    .hook('preAction', (root, chosen) => {
      const { config } = root.opts<{ config?: string }>();
      if (config !== undefined && chosen.options.some(({ long }) => long === '--config'))
        chosen.setOptionValue('config', config);
    })
    .exitOverride();
  // After a command's name, --version is that command's own.
  if (args.every((arg) => arg.startsWith('-'))) program.version(version);
  return program;
}
