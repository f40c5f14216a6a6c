import { defaults } from '../../shared/contract/limits.js';
import type { JobLogEntry, Runtime, RuntimeStats } from '../../shared/contract/schemas/runtimes.js';
import { doubtAboutZone } from '../../shared/contract/time-zones.js';
import { quote } from '../../shared/text/text.js';
import { describeCost, dollars, unpricedInBudget } from '../../shared/words/cost.js';
import { describeWait } from '../../shared/words/waits.js';
import { localTime, named, table } from './format.js';

const listedNoteBytes = 120;

/** As its owner names it. */
export function labelOf({ name, agent }: Runtime, all: Runtime[]): string {
  const isAlone = all.filter((other) => other.agent.id === agent.id).length === 1;
  return isAlone && [agent.name, defaults.runtimeName].includes(name) ? agent.name : `${agent.name}/${name}`;
}

/** A server of the first release sends none. */
export function describeWaits({ waits = [] }: Runtime): string[] {
  return waits.map(
    (wait) => `${describeWait(wait, localTime)}${wait.note ? ` (${quote(wait.note, listedNoteBytes)})` : ''}`,
  );
}

export function describeRuntimeState(runtime: Runtime): string {
  const causes = describeWaits(runtime).join('; ');
  if (causes.startsWith('paused')) return causes;
  // "Idle" would read as ready.
  return causes ? `${runtime.state === 'idle' ? 'not ready' : runtime.state}: ${causes}` : runtime.state;
}

export function describeCostToday(runtime: Runtime): string {
  const { maxCostUsdPerDay: ceiling } = runtime.policy;
  const spent = describeCost(runtime.budget.costUsdToday, unpricedInBudget(runtime));
  return ceiling === undefined ? spent : `${spent} of ${dollars(ceiling)}`;
}

export function describeRuntimes(runtimes: Runtime[], forOwner: boolean): string {
  return table([
    ['NAME', 'WORKERS', 'QUEUED', 'DEAD', 'CALLS THIS HOUR', 'STATE'],
    ...runtimes.map((runtime) => {
      const { name, workers, jobs, budget, policy } = runtime;
      return [
        forOwner ? labelOf(runtime, runtimes) : name,
        workers,
        jobs.queued,
        jobs.dead_letter,
        `${budget.callsThisHour} of ${policy.maxCallsPerHour}`,
        describeRuntimeState(runtime),
      ];
    }),
  ]);
}

export function describeRuntime(runtime: Runtime): string {
  const { budget, policy, pauseNote } = runtime;
  const { core_loop: coreLoop, ...keys } = policy;
  const jobs = Object.entries(runtime.jobs).filter(([, count]) => count > 0);
  const settings = Object.entries({
    ...keys,
    ...((coreLoop.intake_enabled || coreLoop.executor_enabled) && coreLoop),
  });
  return table([
    ['Runtime', `${runtime.name} (${runtime.id})`],
    ['State', describeRuntimeState(runtime)],
    ...(pauseNote ? [['Paused because', pauseNote]] : []),
    ...policy.activeWindows
      .flatMap(({ timeZone }) => doubtAboutZone(timeZone) ?? [])
      .map((doubt) => ['Warning', doubt]),
    ['Workers', runtime.workers],
    ['Jobs', jobs.map(([state, count]) => `${count} ${state}`).join(', ') || 'none yet'],
    ['Calls this hour', `${budget.callsThisHour} of ${policy.maxCallsPerHour}`],
    ['Tokens today', `${budget.tokensToday}${policy.maxTokensPerDay ? ` of ${policy.maxTokensPerDay}` : ''}`],
    ['Cost today', describeCostToday(runtime)],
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
    ['UPDATED', 'FROM', 'STATE', 'ATTEMPTS', 'COST', 'MESSAGE', 'LAST ERROR'],
    ...jobs.map((job) => [
      localTime(job.updatedAt),
      named(job.sender),
      job.state,
      job.attempts,
      describeCost(job.costUsd ?? 0, job.unpriced ?? job.attempts),
      job.messageId,
      job.closed ? '(the sender has been removed)' : job.lastError,
    ]),
  ]);
}
