#!/usr/bin/env node
import { hasCode } from '../shared/contract/errors.js';
import { createProgram } from './program.js';
import { reportFailure } from './output/failure.js';
import { Output } from './output/output.js';

const args = process.argv.slice(2);
const program = createProgram(args);
try {
  await program.parseAsync(args, { from: 'user' });
} catch (error) {
  process.exitCode = reportFailure(error, new Output(program.opts()));
  if (hasCode(error, 'handler_did_not_stop')) leaveStuckThread(process.exitCode);
}

/** `process.exit` would wait for the thread. Only a new program in this process, or a signal, does not. */
function leaveStuckThread(exitCode: number): void {
  if (process.platform !== 'win32') process.execve?.('/bin/sh', ['sh', '-c', `exit ${exitCode}`], {});
  process.kill(process.pid, 'SIGKILL');
}
