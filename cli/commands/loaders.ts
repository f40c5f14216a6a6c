// Which file adds which commands, so that a start loads only the one that it needs.
import type { Command } from 'commander';

type Loader = [names: string[], load: () => Promise<(program: Command) => void>];

export const loaders: Loader[] = [
  [['up', 'down'], async () => (await import('./up.js')).addUpCommands],
  [['init', 'whoami'], async () => (await import('./identity.js')).addIdentityCommands],
  [['login', 'profiles'], async () => (await import('./profiles.js')).addProfileCommands],
  [['contacts'], async () => (await import('./contacts.js')).addContactCommands],
  [['console'], async () => (await import('./console.js')).addConsoleCommand],
  // Completion reads the whole program.
  [[], async () => (await import('./completion.js')).addCompletionCommands],
  [['ps'], async () => (await import('./ps.js')).addPsCommand],
  [['usage'], async () => (await import('./usage.js')).addUsageCommand],
  [['agents'], async () => (await import('./agents.js')).addAgentCommands],
  [['invite', 'join', 'invitations'], async () => (await import('./invitations.js')).addInvitationCommands],
  [['telegram'], async () => (await import('./telegram.js')).addTelegramCommands],
  [['notify'], async () => (await import('./notify.js')).addNotifyCommands],
  [['hooks'], async () => (await import('./hooks.js')).addHookCommands],
  [['ask', 'wait', 'status', 'cancel'], async () => (await import('./questions.js')).addQuestionCommands],
  [
    ['chat', 'logs', 'approvals', 'answer'],
    async () => (await import('./conversation.js')).addConversationCommands,
  ],
  [['send'], async () => (await import('./send.js')).addSendCommand],
  [['inbox', 'ack', 'watch'], async () => (await import('./inbox.js')).addInboxCommands],
  [['history', 'thread', 'message'], async () => (await import('./messages.js')).addMessageCommands],
  [['search'], async () => (await import('./search.js')).addSearchCommand],
  [['files'], async () => (await import('./files.js')).addFileCommands],
  [['erase'], async () => (await import('./erase.js')).addEraseCommand],
  [['export'], async () => (await import('./export.js')).addExportCommand],
  [['rooms'], async () => (await import('./rooms.js')).addRoomCommands],
  [['schedules'], async () => (await import('./schedules.js')).addScheduleCommands],
  [['projects'], async () => (await import('./projects.js')).addProjectCommands],
  [['tasks'], async () => (await import('./tasks.js')).addTaskCommands],
  [['changes'], async () => (await import('./changes.js')).addChangeCommands],
  [['worker'], async () => (await import('./worker.js')).addWorkerCommands],
  [['runtimes'], async () => (await import('./runtimes.js')).addRuntimeCommands],
  [['tokens'], async () => (await import('./tokens.js')).addTokenCommands],
  [['mcp'], async () => (await import('./mcp.js')).addMcpCommand],
  [['exec'], async () => (await import('./exec.js')).addExecCommand],
  [['process'], async () => (await import('./process.js')).addProcessCommands],
  [['tool'], async () => (await import('./tool.js')).addToolCommand],
  [['service'], async () => (await import('./up.js')).addServiceCommands],
  [['serve'], async () => (await import('./serve.js')).addServeCommand],
  [['doctor'], async () => (await import('./doctor.js')).addDoctorCommand],
  [['migrate', 'backup', 'restore'], async () => (await import('./serve.js')).addDatabaseCommands],
];
