import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Command } from 'commander';
import { chosenProfile, configDirectory } from '../../sdk/config/profiles.js';
import { type Context, run } from '../framework/context.js';
import { command } from '../framework/help.js';
import { repeated } from '../input/values.js';
import { toJson } from '../output/output.js';

export function addMcpCommand(program: Command): void {
  command(
    program,
    'mcp',
    'Serve an MCP host on stdin and stdout, as this profile',
    'tm --profile assistant mcp --print-config',
  )
    .option('--print-config', "print the entry for the host's settings")
    .option('--allow-path <folder>', 'files may also be sent from here; may be repeated', repeated)
    .action(
      run(
        async (context, { printConfig, allowPath = [] }: { printConfig?: boolean; allowPath?: string[] }) => {
          const { client, output } = context;
          if (printConfig) {
            const settings = { mcpServers: { 'terminal-message': hostEntry(context, allowPath) } };
            return void (await output.result(settings, () => toJson(settings, 2)));
          }
          if (process.stdin.isTTY)
            output.hint(
              'This is for an MCP host to start, and is waiting for one. --print-config shows how.',
            );
          await (await import('../mcp/server.js')).serveMcp(client, allowPath);
        },
      ),
    );
}

/** A host has its own PATH, folder and variables, so nothing here depends on them. It holds no token. */
function hostEntry({ globals, client }: Context, allowedPaths: string[]) {
  const profile = chosenProfile(globals);
  return {
    command: process.execPath,
    args: [
      fileURLToPath(new URL('../main.js', import.meta.url)),
      ...(profile === undefined ? [] : ['--profile', profile]),
      ...(globals.config === undefined ? [] : ['--config', resolve(globals.config)]),
      'mcp',
      ...allowedPaths.flatMap((path) => ['--allow-path', resolve(path)]),
    ],
    env: {
      TM_CONFIG_DIR: configDirectory(),
      ...(process.env.TM_EXEC_DIR && { TM_EXEC_DIR: resolve(process.env.TM_EXEC_DIR) }),
      ...(profile === undefined && { TM_SERVER: client.connection.server, TM_TOKEN: '${TM_TOKEN}' }),
    },
  };
}
