import { createHash } from 'node:crypto';
import { messageOf } from '../../shared/contract/errors.js';
import { limits } from '../../shared/contract/limits.js';
import type { CheckRun } from '../../shared/contract/schemas/plans.js';
import { cutToBytes, stripControls } from '../../shared/text/text.js';
import { startChild } from '../children/child.js';
import { withoutCredentials } from '../children/environment.js';
import { onAbort } from '../../shared/async/abort.js';
import type { Check } from '../config/check-settings.js';

/** Runs a check to its end, its timeout or the signal. A program that cannot start is a failed check. */
export async function runCheck(
  { name, command, cwd, timeoutSec }: Check,
  signal: AbortSignal,
): Promise<CheckRun> {
  const startedAt = performance.now();
  const digest = createHash('sha256');
  let tail = Buffer.alloc(0);
  let timedOut = false;
  let exitCode: number | null = null;

  function read(chunk: Buffer): void {
    digest.update(chunk);
    tail = Buffer.concat([tail, chunk]).subarray(-limits.checkTailBytes);
  }

  const [program = '', ...args] = command;
  const child = await startChild({ command: program, args, cwd, env: withoutCredentials() }).catch(
    (error) => {
      tail = Buffer.from(`It could not start in ${cwd}: ${messageOf(error)}`);
    },
  );
  if (child) {
    child.stdin.end();
    for (const stream of [child.stdout, child.stderr]) stream.on('data', read);
    const timer = setTimeout(() => {
      timedOut = true;
      child.end(0);
    }, timeoutSec * 1000);
    const stopListening = onAbort([signal], () => child.end(0));
    exitCode = (await child.ended).code;
    clearTimeout(timer);
    stopListening();
  }
  // The sign for bytes that are not UTF-8 takes three of them, and would push the last lines past the limit.
  const text = stripControls(tail.toString().replaceAll('\uFFFD', '?')).trim();
  return {
    name,
    command: cutToBytes(command.join(' '), limits.checkCommandBytes),
    exitCode,
    timedOut: timedOut && exitCode === null,
    durationMs: Math.round(performance.now() - startedAt),
    outputSha256: digest.digest('hex'),
    tail: cutToBytes(text, limits.checkTailBytes) || undefined,
  };
}
