import { type Command, Option } from 'commander';
import type { WorkerEvent } from '../../sdk/worker/events.js';
import { hasCode } from '../../shared/contract/errors.js';
import { type Context, run } from '../context.js';
import { type HandlerOptions, loadHandler, withHandlerOptions } from '../handler-options.js';
import { command } from '../help.js';
import { reportFailure } from '../output/failure.js';
import { describeWorkerEvent } from '../output/worker-events.js';
import { readPolicyFile } from '../policy-file.js';
import { duration } from '../values.js';

interface RunFlags extends HandlerOptions {
  from?: 'beginning' | 'now';
  policy?: string;
  grace: number;
}

export function addWorkerCommands(program: Command): void {
  const worker = command(
    program,
    'worker',
    "Run an agent's handler on this machine",
    'tm worker run assistant --builtin echo',
  );

  withHandlerOptions(
    command(
      worker,
      'run <name> [program...]',
      'Serve a runtime until stopped, creating it if it is new',
      'tm worker run assistant --builtin uppercase --from now',
    ),
  )
    .addOption(
      new Option('--from <start>', 'where a new runtime starts (default: beginning)').choices([
        'beginning',
        'now',
      ]),
    )
    .option('--policy <file>', 'its triggers, budgets and hours, as JSON or YAML')
    .addOption(
      new Option('--grace <duration>', 'how long SIGTERM lets a running handler go on')
        .argParser(duration)
        .default(25_000, '25s'),
    )
    .action(run(runUntilStopped));
}

async function runUntilStopped(
  context: Context,
  name: string,
  program: string[],
  flags: RunFlags,
): Promise<void> {
  const { output } = context;
  const stops = stopSignals(flags.grace, output.closed);
  const policy = flags.policy === undefined ? undefined : await readPolicyFile(flags.policy);
  const handler = await loadHandler(context, flags, program);
  const { runWorker } = await import('../../sdk/worker/run-worker.js');
  const onEvent = (event: WorkerEvent) => void output.event(event, () => describeWorkerEvent(event));
  try {
    await runWorker(context.client, {
      name,
      handler,
      policy,
      from: flags.from,
      handlerTimeoutMs: flags.handlerTimeout,
      onEvent,
      ...stops,
    });
  } catch (error) {
    if (!hasCode(error, 'handler_did_not_stop')) throw error;
    // The handler would keep this process alive.
    process.exit(reportFailure(error, output));
  }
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
