import type { Wait, WaitCause } from '../contract/schemas/waits.js';
import { counted } from '../text/text.js';
import { dollars } from './cost.js';

const budget = 'its budget is used up';

const causes: Record<WaitCause, string> = {
  paused: 'paused until you resume it',
  quota: 'its provider is out of quota or overloaded',
  outside_hours: 'outside its active hours',
  cost_per_day: budget,
  tokens_per_day: budget,
  calls_per_hour: budget,
  concurrency: 'every slot is taken',
  no_dispatcher: 'no dispatcher is running',
  no_scanner: 'no scanner is running',
  no_worker: 'no worker is connected',
  sender_share: 'a sender has used their share of the hour',
  model_call: "a job's next model call could cost more than is left of the day's budget",
  retrying: 'a failed job waits for its next try',
  person: "a job waits for a person's answer",
  delegated: 'a job waits for others that it asked',
  approval: 'a plan waits for approval',
  executor_off: 'a project waits for core_loop.executor_enabled',
};

/** The cause, the time at which it lifts, and the figures with the policy's key. */
export function describeWait(wait: Wait, formatTime: (time: string) => string): string {
  const figures = figuresOf(wait);
  // A newer server may know a cause that this client does not.
  const cause = causes[wait.cause] ?? wait.cause;
  return `${cause}${wait.until ? `, until ${formatTime(wait.until)}` : ''}${figures ? ` (${figures})` : ''}`;
}

function figuresOf({ cause, used = 0, ceiling = 0, needs = 0 }: Wait): string | undefined {
  const ofDay = (format: (amount: number) => string) =>
    `${format(used)} of ${format(ceiling)} spent or reserved, and the next call needs ${format(needs)}`;
  switch (cause) {
    case 'cost_per_day':
      return `maxCostUsdPerDay: ${ofDay(dollars)}`;
    case 'tokens_per_day':
      return `maxTokensPerDay: ${ofDay(String)}`;
    case 'calls_per_hour':
      return `maxCallsPerHour: ${used} of ${ceiling}`;
    case 'concurrency':
      return `concurrency: ${used} of ${ceiling}`;
    case 'sender_share':
      return ceiling > 0 ? `maxCallsPerSenderPerHour: ${counted(ceiling, 'call')}` : undefined;
    default:
      return undefined;
  }
}
