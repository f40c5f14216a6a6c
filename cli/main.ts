#!/usr/bin/env node
import { hasCode } from '../shared/contract/errors.js';
import { loaders } from './commands/loaders.js';
import { reportFailure } from './output/failure.js';
import { Output } from './output/output.js';
import { createRootCommand } from './framework/root-command.js';

const args = process.argv.slice(2);
const program = createRootCommand(args);
process.removeAllListeners('warning').on('warning', warnOnce());
try {
  await addCommands(program.parseOptions(args).operands[0]);
  await program.parseAsync(args, { from: 'user' });
} catch (error) {
  process.exitCode = reportFailure(error, new Output(program.opts()));
  if (hasCode(error, 'handler_did_not_stop')) leaveStuckThread(process.exitCode);
}

/** Help, completion and a mistyped name need every command. */
async function addCommands(chosen = ''): Promise<void> {
  const [, load] = loaders.find(([names]) => names.includes(chosen)) ?? [];
  const add = load ? await load() : (await import('./commands/program.js')).createProgram;
  add(program);
}

/** A file may be read more than once. */
function warnOnce(): (warning: Error) => void {
  const given = new Set<string>();
  return ({ message }) => {
    if (!given.has(message)) new Output(program.opts()).warn(message);
    given.add(message);
  };
}

/** `process.exit` would wait for the thread. Only a new program in this process, or a signal, does not. */
function leaveStuckThread(exitCode: number): void {
  if (process.platform !== 'win32') process.execve?.('/bin/sh', ['sh', '-c', `exit ${exitCode}`], {});
  process.kill(process.pid, 'SIGKILL');
}
