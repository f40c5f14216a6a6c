import type { Command } from 'commander';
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
import { createRootCommand } from './root-command.js';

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

export function createProgram(program = createRootCommand()): Command {
  for (const [heading, group] of Object.entries(groups)) {
    program.commandsGroup(heading);
    for (const addCommands of group) addCommands(program);
  }
  return program;
}
