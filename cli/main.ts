#!/usr/bin/env node
import { createProgram } from './program.js';
import { reportFailure } from './output/failure.js';
import { Output } from './output/output.js';

const args = process.argv.slice(2);
const program = createProgram(args);
try {
  await program.parseAsync(args, { from: 'user' });
} catch (error) {
  process.exitCode = reportFailure(error, new Output(program.opts()));
}
