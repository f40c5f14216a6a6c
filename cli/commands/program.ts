import type { Command } from 'commander';
import { addAgentCommands } from './agents.js';
import { addChangeCommands } from './changes.js';
import { addCompletionCommands } from './completion.js';
import { addConsoleCommand } from './console.js';
import { addContactCommands } from './contacts.js';
import { addEraseCommand } from './erase.js';
import { addExportCommand } from './export.js';
import { addConversationCommands } from './conversation.js';
import { addExecCommand } from './exec.js';
import { addDoctorCommand } from './doctor.js';
import { addFileCommands } from './files.js';
import { addHookCommands } from './hooks.js';
import { addIdentityCommands } from './identity.js';
import { addInboxCommands } from './inbox.js';
import { addInvitationCommands } from './invitations.js';
import { addMcpCommand } from './mcp.js';
import { addMessageCommands } from './messages.js';
import { addNotifyCommands } from './notify.js';
import { addProcessCommands } from './process.js';
import { addProfileCommands } from './profiles.js';
import { addProjectCommands } from './projects.js';
import { addPsCommand } from './ps.js';
import { addQuestionCommands } from './questions.js';
import { addRoomCommands } from './rooms.js';
import { addRuntimeCommands } from './runtimes.js';
import { addScheduleCommands } from './schedules.js';
import { addSearchCommand } from './search.js';
import { addSendCommand } from './send.js';
import { addDatabaseCommands, addServeCommand } from './serve.js';
import { addTaskCommands } from './tasks.js';
import { addTelegramCommands } from './telegram.js';
import { addTokenCommands } from './tokens.js';
import { addToolCommand } from './tool.js';
import { addUsageCommand } from './usage.js';
import { addServiceCommands, addUpCommands } from './up.js';
import { addWorkerCommands } from './worker.js';
import { groupByTask } from '../framework/help-groups.js';
import { createRootCommand } from '../framework/root-command.js';

const nouns = [
  addUpCommands,
  addIdentityCommands,
  addProfileCommands,
  addContactCommands,
  addConsoleCommand,
  addCompletionCommands,
  addPsCommand,
  addUsageCommand,
  addAgentCommands,
  addInvitationCommands,
  addTelegramCommands,
  addNotifyCommands,
  addHookCommands,
  addQuestionCommands,
  addConversationCommands,
  addSendCommand,
  addInboxCommands,
  addMessageCommands,
  addSearchCommand,
  addFileCommands,
  addEraseCommand,
  addExportCommand,
  addRoomCommands,
  addScheduleCommands,
  addProjectCommands,
  addTaskCommands,
  addChangeCommands,
  addWorkerCommands,
  addRuntimeCommands,
  addTokenCommands,
  addMcpCommand,
  addExecCommand,
  addProcessCommands,
  addToolCommand,
  addServiceCommands,
  addServeCommand,
  addDoctorCommand,
  addDatabaseCommands,
];

export function createProgram(program = createRootCommand()): Command {
  for (const addCommands of nouns) addCommands(program);
  return groupByTask(program);
}
