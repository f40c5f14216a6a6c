import { type Command, Option } from 'commander';
import type { WorkerEvent } from '../../sdk/worker/events.js';
import { type Context, run } from '../framework/context.js';
import { optionsAsLines } from '../worker/as-keys.js';
import { type HandlerFlags, withHandlerOptions } from '../worker/handler-options.js';
import { attachFlag } from '../input/attachments.js';
import { command } from '../framework/help.js';
import { keepHeapSmall } from '../framework/small-heap.js';
import { loadHandler } from '../worker/load-handler.js';
import { indented } from '../output/format.js';
import type { Output } from '../output/output.js';
import { describeWorkerEvent } from '../output/worker-events.js';
import { readChecksFile } from '../input/checks-file.js';
import { readPolicyFile } from '../input/policy-file.js';
import type { TryFlags } from '../worker/try-handler.js';
import { type WorktreeFlags, withWorktreeOptions, worktreeOf } from '../worker/worktree-options.js';
import { duration } from '../input/values.js';

interface RunFlags extends HandlerFlags, WorktreeFlags {
  from?: 'beginning' | 'now';
  policy?: string;
  applyPolicy?: boolean;
  workerId?: string;
  checks?: string;
  fromUp?: boolean;
  grace: number;
}

export function addWorkerCommands(program: Command): void {
  const worker = command(
    program,
    'worker',
    "Run an agent's handler on this machine",
    'tm worker run assistant --builtin echo',
  );

  const serving = withHandlerOptions(
    command(
      worker,
      'run <name> [program...]',
      'Serve a runtime until stopped, creating it if it is new',
      "tm worker run coder --agent claude --access edit --allow-command 'npm test'",
      "tm worker run coder --agent codex --access edit --worktree --setup 'npm ci' --copy .env",
      'tm worker run assistant --builtin uppercase --from now',
      'tm worker run assistant --handler agent.mjs',
      'tm worker run assistant --command -- llm',
    ),
  );
  withWorktreeOptions(serving)
    .addOption(
      new Option('--from <start>', 'where a new runtime starts (default: beginning)').choices([
        'beginning',
        'now',
      ]),
    )
    .option('--policy <file>', 'its triggers, budgets and hours, as JSON or YAML')
    .option('--apply-policy', 'replace a stored policy that differs, in place of refusing to start')
    .addOption(
      new Option('--worker-id <uuid>', 'for a supervisor, to release its job by if it dies').env(
        'TM_WORKER_ID',
      ),
    )
    .addOption(new Option('--from-up', 'name the keys of tm.yaml in a mend, in place of flags').hideHelp())
    .option('--checks <file>', 'checks for projects, beside those of the local config')
    .addOption(
      new Option('--grace <duration>', 'how long SIGTERM lets a running handler go on')
        .argParser(duration)
        .default(25_000, '25s'),
    )
    .action(run(runUntilStopped));

  withHandlerOptions(
    command(
      worker,
      'try [words...]',
      'Run one made-up question through a handler, with no server',
      "tm worker try --agent codex 'What does this repository do?'",
      "tm worker try --process agent.json 'hello'",
      "tm worker try --command 'hello' -- tr a-z A-Z",
    ).usage('[options] <text> [-- program...]'),
  )
    .option('--stdin', 'read the text from stdin')
    .option(...attachFlag)
    .option('--policy <file>', 'give it the allowance and the time limit of this policy')
    .action(
      run(async (context, words: string[], flags: TryFlags) =>
        (await import('../worker/try-handler.js')).tryHandler(context, words, flags),
      ),
    );
}

async function runUntilStopped(
  context: Context,
  name: string,
  program: string[],
  flags: RunFlags,
): Promise<void> {
  const { output } = context;
  // A module's threads share this process's settings, and may need its full speed.
  if (flags.handler === undefined) keepHeapSmall();
  const stops = stopSignals(flags.grace, output.closed);
  const worktree = worktreeOf(flags);
  const policy =
    flags.policy === undefined
      ? undefined
      : await readPolicyFile(flags.policy, { replaces: flags.applyPolicy });
  // A program's stderr may hold secrets, so only a module's own prints are passed on as they come.
  const onPrint = flags.handler === undefined ? undefined : (chunk: Buffer) => output.printed(String(chunk));
  const handler = await loadHandler(flags, program, {
    onPrint,
    onWarning: (text) => output.warn(text),
    config: context.globals.config,
  });
  handler.warnings?.forEach((warning) => output.warn(warning));
  if (!worktree && (flags.process ?? handler.cwd) !== undefined) {
    const shared = (await import('../worker/shared-folder.js')).enterFolder(
      handler.cwd ?? process.cwd(),
      name,
    );
    if (shared) output.warn(shared);
  }
  const { runWorker } = await import('../../sdk/worker/run-worker.js');
  await runWorker(context.client, {
    name,
    handler,
    policy,
    applyPolicy: flags.applyPolicy,
    worktree,
    checks: flags.checks === undefined ? undefined : await readChecksFile(flags.checks, context.globals),
    workerId: flags.workerId || undefined,
    from: flags.from,
    handlerTimeoutMs: flags.handlerTimeout,
    nameOptions: flags.fromUp ? optionsAsLines : undefined,
    onEvent: (event) => report(output, event),
    ...stops,
  });
}

/** What a handler printed is kept off stdout, which is the log that others collect. */
function report(output: Output, event: WorkerEvent): void {
  if (event.event === 'warning') return output.warn(event.message);
  const { detail, ...step } = { detail: undefined, ...event };
  void output.event(step, () => describeWorkerEvent(event));
  if (detail) output.printed(output.mode === 'text' ? indented(detail, '    ') : detail);
}

/** SIGINT stops the handler at once. SIGTERM, or the loss of the log's reader, first lets it finish. */
function stopSignals(
  graceMs: number,
  readerGone: AbortSignal,
): { signal: AbortSignal; drainSignal: AbortSignal } {
  const [stop, drain] = [new AbortController(), new AbortController()];
  function startDraining(): void {
    drain.abort();
    setTimeout(() => stop.abort(), Math.min(graceMs, 2 ** 31 - 1)).unref();
  }
  process.on('SIGINT', () => stop.abort()).on('SIGTERM', startDraining);
  readerGone.addEventListener('abort', startDraining);
  return { signal: stop.signal, drainSignal: drain.signal };
}
