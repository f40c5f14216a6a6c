import type { JobLogEntry, Runtime, RuntimeStats } from '../../shared/contract/schemas/runtimes.js';
import { quote } from '../../shared/text/text.js';
import { describeCost, dollars, unpricedInBudget } from '../../shared/words/cost.js';
import { localTime, named, table } from './format.js';

const listedNoteBytes = 120;

const reasons: Record<NonNullable<Runtime['reason']>, string> = {
  paused: 'until "tm runtimes resume"',
  quota: 'its provider is out of quota or overloaded',
  outside_hours: 'outside its active hours',
  budget: 'its budget is used up',
  concurrency: 'every slot is taken',
  no_worker: 'no worker is connected',
  no_dispatcher: 'no dispatcher is running; see "tm doctor"',
  retrying: 'a job will be tried again',
  queued: 'jobs are about to start',
};

export function describeRuntimeState({ state, reason, until }: Runtime): string {
  return `${state}${reason ? `: ${reasons[reason]}` : ''}${until ? `, until ${localTime(until)}` : ''}`;
}

export function describeRuntimes(runtimes: Runtime[]): string {
  return table([
    ['NAME', 'WORKERS', 'QUEUED', 'DEAD', 'CALLS THIS HOUR', 'STATE'],
    ...runtimes.map((runtime) => {
      const { name, workers, jobs, budget, policy, pauseNote } = runtime;
      return [
        name,
        workers,
        jobs.queued,
        jobs.dead_letter,
        `${budget.callsThisHour} of ${policy.maxCallsPerHour}`,
        `${describeRuntimeState(runtime)}${pauseNote ? ` (${quote(pauseNote, listedNoteBytes)})` : ''}`,
      ];
    }),
  ]);
}

export function describeRuntime(runtime: Runtime): string {
  const { budget, policy, pauseNote } = runtime;
  const { core_loop: coreLoop, ...keys } = policy;
  const jobs = Object.entries(runtime.jobs).filter(([, count]) => count > 0);
  const ofCeiling = (ceiling?: number | string | false) => (ceiling ? ` of ${ceiling}` : '');
  const settings = Object.entries({
    ...keys,
    ...((coreLoop.intake_enabled || coreLoop.executor_enabled) && coreLoop),
  });
  return table([
    ['Runtime', `${runtime.name} (${runtime.id})`],
    ['State', describeRuntimeState(runtime)],
    ...(pauseNote ? [['Paused because', pauseNote]] : []),
    ['Workers', runtime.workers],
    ['Jobs', jobs.map(([state, count]) => `${count} ${state}`).join(', ') || 'none yet'],
    ['Calls this hour', `${budget.callsThisHour} of ${policy.maxCallsPerHour}`],
    ['Tokens today', `${budget.tokensToday}${ofCeiling(policy.maxTokensPerDay)}`],
    [
      'Cost today',
      `${describeCost(budget.costUsdToday, unpricedInBudget(runtime))}${ofCeiling(policy.maxCostUsdPerDay && dollars(policy.maxCostUsdPerDay))}`,
    ],
    ['Started from', runtime.from],
    ['Policy', `version ${runtime.version}`],
    ...settings
      .filter(([, value]) => JSON.stringify(value) !== '[]')
      .map(([key, value]) => [`  ${key}`, JSON.stringify(value)]),
  ]);
}

export function describeStats(stats: RuntimeStats): string {
  const noneReported = stats.claims > 0 && stats.claims === stats.unreported + stats.unfinished;
  const reported = (value: string | number) => (noneReported ? 'unknown' : value);
  return table([
    ['Attempts started', stats.claims],
    ['  ended without usage', stats.unreported],
    ['  of unknown cost', stats.unpriced],
    ['  running, or lost in a crash', stats.unfinished],
    ['  above their reservation', stats.overshoots],
    ['Reported by handlers, unverified', ''],
    ['  model calls', reported(stats.reportedModelCalls)],
    ['  input tokens', reported(stats.reportedInputTokens)],
    ['  output tokens', reported(stats.reportedOutputTokens)],
    ['  cost', describeCost(stats.reportedCostUsd, stats.unpriced)],
  ]);
}

export function describeLog(jobs: JobLogEntry[]): string {
  return table([
    ['UPDATED', 'FROM', 'STATE', 'ATTEMPTS', 'MESSAGE', 'LAST ERROR'],
    ...jobs.map((job) => [
      localTime(job.updatedAt),
      named(job.sender),
      job.state,
      job.attempts,
      job.messageId,
      job.lastError,
    ]),
  ]);
}
