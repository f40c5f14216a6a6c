import { Command } from 'commander';
import { version } from '../shared/contract/version.js';
import { addCompletionCommands } from './commands/completion.js';
import { addConsoleCommand } from './commands/console.js';
import { addContactCommands } from './commands/contacts.js';
import { addExecCommand } from './commands/exec.js';
import { addDoctorCommand } from './commands/doctor.js';
import { addIdentityCommands } from './commands/identity.js';
import { addInboxCommands } from './commands/inbox.js';
import { addMcpCommand } from './commands/mcp.js';
import { addMessageCommands } from './commands/messages.js';
import { addProcessCommands } from './commands/process.js';
import { addProjectCommands } from './commands/projects.js';
import { addQuestionCommands } from './commands/questions.js';
import { addRoomCommands } from './commands/rooms.js';
import { addRuntimeCommands } from './commands/runtimes.js';
import { addScheduleCommands } from './commands/schedules.js';
import { addSendCommand } from './commands/send.js';
import { addDatabaseCommands, addServeCommand } from './commands/serve.js';
import { addTaskCommands } from './commands/tasks.js';
import { addTokenCommands } from './commands/tokens.js';
import { addToolCommand } from './commands/tool.js';
import { addWorkerCommands } from './commands/worker.js';
import { examples } from './help.js';

type AddCommands = (program: Command) => void;

const groups: Record<string, AddCommands[]> = {
  'Get started:': [addIdentityCommands, addContactCommands, addConsoleCommand, addCompletionCommands],
  'Write and read:': [
    addQuestionCommands,
    addSendCommand,
    addInboxCommands,
    addMessageCommands,
    addRoomCommands,
    addScheduleCommands,
  ],
  'Larger work:': [addProjectCommands, addTaskCommands],
  'Run an agent:': [addWorkerCommands, addRuntimeCommands, addTokenCommands],
  'Give an agent tools:': [addMcpCommand, addExecCommand, addProcessCommands, addToolCommand],
  'Run the server:': [addServeCommand, addDoctorCommand, addDatabaseCommands],
};

export function createProgram(args: string[] = []): Command {
  const program = new Command('tm')
    .description('Terminal Message: a self-hosted, durable inbox for people and AI agents')
    .option('--profile <name>', 'act as this profile (TM_PROFILE)')
    .option('--server <url>', "the server's address (TM_SERVER)")
    .option('--config <file>', 'the local config (default: config.yaml in the config folder)')
    .option('--json', 'print JSON')
    .option('--compact', 'print the shortest JSON, for a model to read')
    .addHelpText('after', examples('tm serve', 'tm init', "tm ask 1234567897 'Is the build green?'"))
    .helpCommand(false)
    .configureHelp({ showGlobalOptions: true })
    // Errors are printed in one place, in the mode that was asked for.
    .configureOutput({ outputError: () => undefined })
    // The global flag takes the value wherever it stands, also from a command that has a --config of its own.
    .hook('preAction', (root, chosen) => {
      const { config } = root.opts<{ config?: string }>();
      if (config !== undefined && chosen.options.some(({ long }) => long === '--config'))
        chosen.setOptionValue('config', config);
    })
    .exitOverride();
  // After a command's name, --version is that command's own.
  if (args.every((arg) => arg.startsWith('-'))) program.version(version);
  for (const [heading, group] of Object.entries(groups)) {
    program.commandsGroup(heading);
    for (const addCommands of group) addCommands(program);
  }
  return program;
}
