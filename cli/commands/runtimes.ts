import type { Command } from 'commander';
import { TmError } from '../../shared/contract/errors.js';
import type { JobState } from '../../shared/contract/schemas/jobs.js';
import { run } from '../framework/context.js';
import { command } from '../framework/help.js';
import { counted, lines, quoted } from '../output/format.js';
import {
  describeLog,
  describeRuntime,
  describeRuntimeState,
  describeRuntimes,
  describeStats,
} from '../output/runtimes.js';
import { seq, wholeNumber } from '../input/values.js';
import { addNoteCommands } from './notes.js';
import { addPolicyCommands } from './runtime-policy.js';

export function addRuntimeCommands(program: Command): void {
  const runtimes = command(
    program,
    'runtimes',
    "See and steer an agent's queues, budgets and notes",
    'tm runtimes list',
    'tm runtimes inspect assistant',
    'tm runtimes pause coder/nightly   # an owner gives AGENT or AGENT/RUNTIME',
  );
  addReports(runtimes);
  addPolicyCommands(runtimes);
  addControls(runtimes);
  addNoteCommands(runtimes);
}

function addReports(runtimes: Command): void {
  command(
    runtimes,
    'list [agent]',
    "List the agent's runtimes, or those of your agents",
    'tm runtimes list',
  ).action(
    run(async ({ client, output, tm }, agent?: string) => {
      const all = agent?.includes('/')
        ? [await client.runtimes.inspect(agent)]
        : await client.runtimes.list({ agent });
      await output.result(all, async () => {
        const forOwner = (await client.whoami()).kind === 'human';
        const making = forOwner ? 'runtimes apply AGENT --policy FILE' : 'worker run NAME --builtin echo';
        return all.length > 0
          ? describeRuntimes(all, forOwner)
          : `No runtimes yet. To make one: ${tm} ${making}`;
      });
    }),
  );

  command(
    runtimes,
    'inspect <runtime>',
    'Show its state, why it waits, its budget and its policy',
    'tm runtimes inspect assistant',
  ).action(
    run(async ({ client, output }, name: string) => {
      const runtime = await client.runtimes.inspect(name);
      await output.result(runtime, () => describeRuntime(runtime));
    }),
  );

  command(
    runtimes,
    'stats <runtime>',
    'Show its attempts and the usage that they reported',
    'tm runtimes stats assistant',
  ).action(
    run(async ({ client, output }, name: string) => {
      const stats = await client.runtimes.stats(name);
      await output.result(stats, () => describeStats(stats));
    }),
  );

  command(
    runtimes,
    'log <runtime>',
    'List its jobs, newest first',
    'tm runtimes log assistant --state dead_letter',
  )
    .option('--limit <n>', 'jobs in the page, up to 100', wholeNumber, 20)
    .option('--state <state>', 'only the jobs in this state')
    .option('--before <position>', 'go on from the last page', seq)
    .action(
      run(
        async (
          { client, output, tm },
          name: string,
          flags: { limit: number; state?: JobState; before?: string },
        ) => {
          const jobs = await client.runtimes.log(name, flags);
          await output.result(jobs, () =>
            lines(
              jobs.length > 0 ? describeLog(jobs) : 'No jobs.',
              jobs.some(({ state }) => state === 'dead_letter') &&
                `\nTo run the dead letters again: ${tm} runtimes retry ${quoted(name)} --all`,
              jobs.length === flags.limit && `\nFor older jobs, add: --before ${jobs.at(-1)?.position}`,
            ),
          );
        },
      ),
    );
}

function addControls(runtimes: Command): void {
  for (const [action, summary] of [
    ['pause', 'Start no more jobs; running ones finish'],
    ['resume', "End a pause, also one for a provider's quota"],
  ] as const) {
    command(runtimes, `${action} <runtime>`, summary, `tm runtimes ${action} assistant`).action(
      run(async ({ client, output }, name: string) => {
        const runtime = await client.runtimes[action](name);
        await output.result(runtime, () => `"${runtime.name}" is ${describeRuntimeState(runtime)}.`);
      }),
    );
  }

  command(
    runtimes,
    'retry <runtime> [message-id]',
    'Run a dead letter again',
    'tm runtimes retry assistant MESSAGE_ID',
    'tm runtimes retry assistant --all',
  )
    .option('--all', 'every dead letter')
    .action(
      run(
        async (
          { client, output },
          name: string,
          messageId: string | undefined,
          { all = false }: { all?: boolean },
        ) => {
          if (all === (messageId !== undefined))
            throw new TmError('usage', "Give either a message's id or --all.");
          const result = await (messageId === undefined
            ? client.runtimes.retryAll(name)
            : client.runtimes.retry(name, messageId));
          await output.result(result, () => `${counted(result.revived, 'dead letter')} queued again.`);
        },
      ),
    );

  command(
    runtimes,
    'declare-dead <runtime> <worker-id>',
    'End the lease of a dead worker that ran with --worker-id, so that its job goes on',
    'tm runtimes declare-dead assistant WORKER_ID',
  ).action(
    run(async ({ client, output }, name: string, workerId: string) => {
      await output.result(await client.runtimes.releaseWorker(name, workerId), () => 'It holds no job now.');
    }),
  );

  command(
    runtimes,
    'delete <runtime>',
    'Delete it with its jobs and notes; messages stay',
    'tm runtimes delete assistant',
  ).action(
    run(async ({ client, output }, name: string) => {
      await output.result(await client.runtimes.delete(name), () => 'Deleted.');
    }),
  );
}
