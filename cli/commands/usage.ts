import { type Command, InvalidArgumentError, Option } from 'commander';
import { dayMs } from '../../shared/async/time.js';
import { limits } from '../../shared/contract/limits.js';
import type { UsageReport } from '../../shared/contract/schemas/owners.js';
import { run } from '../framework/context.js';
import { command } from '../framework/help.js';
import { duration } from '../input/values.js';
import { describeUsage } from '../output/usage.js';

export function addUsageCommand(program: Command): void {
  command(
    program,
    'usage [agent]',
    'Show the calls, tokens and dollars of your agents',
    'tm usage',
    'tm usage coder --since 30d --by sender',
  )
    .option('--since <days>', 'UTC days, today included, or the first date (default: 7d)', daysSince)
    .addOption(new Option('--by <what>', 'default: agent').choices(['agent', 'day', 'sender']))
    .action(
      run(
        async (
          { client, output },
          agent: string | undefined,
          flags: { since?: number; by?: UsageReport['by'] },
        ) => {
          const report = await client.usage({ agent, days: flags.since, by: flags.by });
          await output.result(report, () =>
            describeUsage(report, process.stdout.isTTY ? process.stdout.columns : undefined),
          );
        },
      ),
    );
}

function daysSince(text: string): number {
  const typed = text.trim();
  const first = /^\d{4}-\d\d-\d\d$/.test(typed) ? new Date(typed) : undefined;
  // Date rolls 30 February over into March.
  if (first && !first.toJSON()?.startsWith(typed)) throw new InvalidArgumentError('There is no such day.');
  const days = first ? Math.floor((Date.now() - first.getTime()) / dayMs) + 1 : duration(typed) / dayMs;
  if (!Number.isInteger(days) || days < 1 || days > limits.usageDays)
    throw new InvalidArgumentError(
      `Usage is summed by the day: give 1d to ${limits.usageDays}d, or a date within those.`,
    );
  return days;
}
