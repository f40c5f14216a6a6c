import { appendFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { messageOf, TmError } from '../../../shared/contract/errors.js';
import { defaults, limits } from '../../../shared/contract/limits.js';
import type { HandlerResult } from '../../../shared/contract/schemas/results.js';
import { validate } from '../../../shared/contract/validate.js';
import { describeExit, type Exit } from '../../children/child.js';
import { movedProgram } from '../../git/paths.js';
import { HandlerError, type Job } from '../../worker/handler.js';
import { handlerLimits } from '../../worker/handler-limits.js';
import type { HandlerOptions, LocalHandler } from '../local-handler.js';
import { locateProgram, requirePosix } from '../program-config.js';
import type { Fault, ProgramRun } from '../../children/run-program.js';
import { startProgram } from '../../worker/start-program.js';
import { readProgress } from './progress.js';
import { encodeRequest, type Surroundings } from './request.js';
import { parseResponse, reportedUsage } from './response.js';
import { type ProcessConfig, processConfig } from './schemas.js';

export interface ProcessHandlerOptions extends HandlerOptions {
  /** The longest that the program may run, whatever the job's signal does: 120 s if left out. */
  timeoutMs?: number;
}

const stdoutLimit = {
  bytes: handlerLimits.processLineBytes,
  code: 'process_stdout_too_large',
  message: `The program wrote more than ${handlerLimits.processLineBytes} bytes to stdout`,
};
const stderrLimit = {
  bytes: handlerLimits.processStderrBytes,
  code: 'process_stderr_too_large',
  message: `The program wrote more than ${handlerLimits.processStderrBytes} bytes to stderr; log less, or set stderrFile`,
};

/** A handler that starts the program once for each job and speaks the process ABI to it. */
export function createProcessHandler(
  input: ProcessConfig,
  options: ProcessHandlerOptions = {},
): LocalHandler {
  requirePosix();
  const config = validate(processConfig, input, 'invalid_config');
  const { command, env, warnings } = locateProgram(config);
  const { onPrint, timeoutMs = defaults.maxHandlerSeconds * 1000 } = options;
  const longestMs = limits.handlerSeconds * 1000;
  if (!(timeoutMs >= 1 && timeoutMs <= longestMs))
    throw new TmError('invalid_config', `timeoutMs must be from 1 to ${longestMs}`);
  const unwritable = appendStderr(config.stderrFile, '');
  if (unwritable) throw new TmError('invalid_config', unwritable.message);

  /** Returns the count of the bytes that nobody was shown. */
  function watchStderr(run: ProgramRun): () => number {
    let bytes = 0;
    run.read(run.stderr, config.stderrFile ? { ...stderrLimit, bytes: Infinity } : stderrLimit, (chunk) => {
      bytes += chunk.length;
      onPrint?.(chunk);
      const fault = appendStderr(config.stderrFile, chunk);
      if (fault) run.stop(fault);
    });
    return () => (onPrint || config.stderrFile ? 0 : bytes);
  }

  async function handle(job: Job): Promise<HandlerResult> {
    const request = encodeRequest(job, config.context && (await readSurroundings(job, config.context)));
    // With it, the exit of a command that the program starts through `tm tool` wakes this runtime.
    const chain = job.tools && { TM_CHAIN: job.chain };
    const run = await startProgram(
      {
        ...movedProgram(job.worktree, { command, args: config.args }),
        cwd: job.cwd ?? config.cwd,
        env: { ...env, ...chain },
        withSideChannel: config.progress,
        guard: job.guard,
      },
      { signal: job.signal, timeoutMs },
    );
    const chunks: Buffer[] = [];
    run.read(run.stdout, stdoutLimit, (chunk) => chunks.push(chunk));
    const stderrBytes = watchStderr(run);
    const endProgress = run.sideChannel && readProgress(run.sideChannel, job.progress);
    run.stdin.end(request);

    const { exit, fault = exitFault(exit, stderrBytes()) } = await run.ended;
    endProgress?.();
    const stdout = Buffer.concat(chunks);
    if (fault) throw new HandlerError(fault.code, fault.message, { usage: reportedUsage(stdout) });
    const result = parseResponse(stdout, job.jobKey);
    return result.files
      ? { ...result, files: result.files.map((path) => resolve(job.cwd ?? config.cwd ?? '.', path)) }
      : result;
  }

  return Object.assign(handle, { cwd: config.cwd, program: {}, variables: Object.keys(env), warnings });
}

async function readSurroundings(job: Job, wanted: { thread: number; notes: boolean }): Promise<Surroundings> {
  const [thread, notes] = await Promise.all([
    wanted.thread > 0 ? job.context.thread(wanted.thread) : undefined,
    wanted.notes ? job.context.notes() : undefined,
  ]);
  return { thread, notes };
}

/** Synchronous, so that a flood waits for the disk and does not pile up in memory. */
function appendStderr(file: string | undefined, data: Buffer | string): Fault | undefined {
  try {
    if (file !== undefined) appendFileSync(file, data, { mode: 0o600 });
    return undefined;
  } catch (error) {
    return {
      code: 'process_stderr_unwritable',
      message: `stderrFile cannot be written: ${messageOf(error)}`,
    };
  }
}

function exitFault(exit: Exit, stderrBytes: number): Fault | undefined {
  if (exit.code === 0) return undefined;
  const stderr =
    stderrBytes > 0 ? ` after ${stderrBytes} bytes of stderr (\`tm worker try\` shows stderr)` : '';
  return { code: 'process_exit_code', message: `The program ${describeExit(exit)}${stderr}` };
}
