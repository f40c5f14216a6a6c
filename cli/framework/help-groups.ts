// The order of `tm --help`: by what the reader is doing, with a newcomer's few first.
import { type Command, Help } from 'commander';

const groups = {
  'Start here:': ['up', 'chat', 'ask', 'ps', 'changes', 'console', 'down'],
  'Follow the work:': ['approvals', 'answer', 'logs', 'status', 'wait', 'cancel', 'usage'],
  'Stay in reach:': ['telegram', 'notify', 'hooks', 'schedules', 'service'],
  'Plan larger work:': ['projects', 'tasks'],
  'Write and read:': [
    'send',
    'inbox',
    'ack',
    'watch',
    'history',
    'thread',
    'message',
    'search',
    'files',
    'export',
    'erase',
  ],
  'Work with others:': ['invite', 'join', 'invitations', 'contacts', 'rooms'],
  'Identities and this terminal:': ['init', 'whoami', 'login', 'profiles', 'tokens', 'completion'],
  'Run agents by hand:': ['agents', 'worker', 'runtimes'],
  'Give an agent tools:': ['mcp', 'exec', 'process', 'tool'],
  'Run the server:': ['serve', 'doctor', 'backup', 'restore', 'migrate'],
};

export function groupByTask(program: Command): Command {
  const listed = Object.entries(groups).flatMap(([heading, names]) =>
    names.flatMap(
      (name) => program.commands.find((command) => command.name() === name)?.helpGroup(heading) ?? [],
    ),
  );
  // Commander orders the groups as their commands stand in this list.
  (program.commands as Command[]).sort((a, b) => listed.indexOf(a) - listed.indexOf(b));
  program.commandsGroup('Start here:').helpCommand('help [command]', "Show a command's options and examples");
  return program.configureHelp({
    ...program.configureHelp(),
    // Their arguments are in each command's own help, and would leave a summary half the line.
    subcommandTerm: (command) =>
      command.parent === program ? command.name() : new Help().subcommandTerm(command),
  });
}
