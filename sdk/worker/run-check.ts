import { createHash } from 'node:crypto';
import { messageOf } from '../../shared/contract/errors.js';
import { limits } from '../../shared/contract/limits.js';
import type { CheckRun } from '../../shared/contract/schemas/plans.js';
import { cutToBytes, stripControls } from '../../shared/text/text.js';
import type { Program } from '../children/child.js';
import { withoutCredentials } from '../children/environment.js';
import { runProgram } from '../children/run-program.js';
import type { Check } from '../config/check-settings.js';
import type { Job } from './handler.js';

/** The record of a check whose program was never started. */
export function notRun({ name, command }: Check): CheckRun {
  return {
    name,
    command: cutToBytes(command.join(' '), limits.checkCommandBytes),
    exitCode: null,
    timedOut: false,
    durationMs: 0,
    outputSha256: createHash('sha256').digest('hex'),
  };
}

/** Runs a check to its end, its timeout or the signal. A program that cannot start is a failed check. */
export async function runCheck(
  { name, command, cwd, timeoutSec }: Check,
  { signal, guard }: Pick<Job, 'signal' | 'guard'>,
): Promise<CheckRun> {
  const startedAt = performance.now();
  const digest = createHash('sha256');
  let tail = Buffer.alloc(0);

  function read(chunk: Buffer): void {
    digest.update(chunk);
    tail = Buffer.concat([tail, chunk]).subarray(-limits.checkTailBytes);
  }

  const [executable = '', ...args] = command;
  const program: Program = { command: executable, args, cwd, env: withoutCredentials() };
  program.guard = guard && ((started) => guard(started, 'check'));
  const run = await runProgram(program, { signal, timeoutMs: timeoutSec * 1000 }).catch((error) => {
    tail = Buffer.from(`It could not start in ${cwd}: ${messageOf(error)}`);
  });
  run?.stdin.end();
  run?.stdout.on('data', read);
  run?.stderr.on('data', read);
  const { exit, fault } = (await run?.ended) ?? {};
  const exitCode = exit?.code ?? null;
  // The sign for bytes that are not UTF-8 takes three of them, and would push the last lines past the limit.
  const text = stripControls(tail.toString().replaceAll('\uFFFD', '?')).trim();
  return {
    name,
    command: cutToBytes(command.join(' '), limits.checkCommandBytes),
    exitCode,
    timedOut: fault?.code === 'timeout' && exitCode === null,
    durationMs: Math.round(performance.now() - startedAt),
    outputSha256: digest.digest('hex'),
    tail: cutToBytes(text, limits.checkTailBytes) || undefined,
  };
}
