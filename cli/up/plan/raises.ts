// Whether a change gives an agent more access or more money. A key with no rule here is taken to do so.
import { accessLevels } from '../../../sdk/agents/access/levels.js';
import type { CoreLoop } from '../../../shared/contract/schemas/core-loop.js';
import type { Policy } from '../../../shared/contract/schemas/policy.js';
import type { WorkerSettings } from '../file/wanted.js';
import { differingKeys } from './differences.js';

type Rules<Settings> = { [Key in keyof Settings]?: (before: Settings[Key], after: Settings[Key]) => boolean };

const never = () => false;
const unlessRemoved = (_: unknown, after: unknown) => after !== undefined;
const turnedOn = (_: unknown, after: unknown) => after === true;
const turnedOff = (_: unknown, after: unknown) => !after;
const higherCeiling = (before = Infinity, after = Infinity) => after > before;

function gainsItem(before: unknown[] = [], after: unknown[] = []): boolean {
  const had = new Set(before.map((item) => JSON.stringify(item)));
  return after.some((item) => !had.has(JSON.stringify(item)));
}

/** For the lists in which empty means all. */
const letsInMore = (before: unknown[], after: unknown[]) =>
  before.length > 0 && (after.length === 0 || gainsItem(before, after));

const workerRules: Rules<WorkerSettings> = {
  builtin: never,
  handlerTimeout: never,
  agent: unlessRemoved,
  handler: unlessRemoved,
  process: unlessRemoved,
  processText: unlessRemoved,
  command: unlessRemoved,
  acp: unlessRemoved,
  access: (before = 'read', after = 'read') => accessLevels.indexOf(after) > accessLevels.indexOf(before),
  meter: turnedOff,
  allowSearch: turnedOn,
  sandbox: turnedOff,
  worktree: turnedOff,
  setup: unlessRemoved,
  copy: gainsItem,
  allowHost: gainsItem,
  allowPath: gainsItem,
  allowCommand: gainsItem,
  talksTo: gainsItem,
  allow: gainsItem,
  env: gainsItem,
  // The file that it names could be any that this user can read.
  prompt: unlessRemoved,
  promptText: never,
  checks: (before = {}, after = {}) => gainsItem(Object.entries(before), Object.entries(after)),
};

// Intake has no rule: with less of it, work is done as chat, past the approval of a plan.
const projectRules: Rules<CoreLoop> = {
  plan_approval: turnedOff,
  executor_enabled: turnedOn,
  executor_max_iterations: higherCeiling,
  executor_max_task_attempts: higherCeiling,
  executor_stop_on_budget: turnedOff,
  pulse_enabled: never,
  pulse_every_n_tasks: never,
  receipt_enabled: turnedOff,
};

const policyRules: Rules<Policy> = {
  maxCostUsdPerDay: higherCeiling,
  maxCostUsdPerJob: higherCeiling,
  maxTokensPerDay: higherCeiling,
  maxCallsPerHour: higherCeiling,
  maxCallsPerSenderPerHour: higherCeiling,
  maxAttempts: higherCeiling,
  maxHandlerSeconds: higherCeiling,
  concurrency: higherCeiling,
  retryOnTimeout: turnedOn,
  approvalSeconds: never,
  showSteps: turnedOn,
  triggers: gainsItem,
  allowedSenders: letsInMore,
  allowedRooms: letsInMore,
  activeHoursUTC: letsInMore,
  activeWindows: letsInMore,
  core_loop: (before, after) =>
    differingKeys(before, after).some((key) => raisesBy(projectRules, key, before, after)),
};

function raisesBy<Settings>(rules: Rules<Settings>, key: keyof Settings, before: Settings, after: Settings) {
  return rules[key]?.(before[key], after[key]) ?? true;
}

export function workerKeyRaises(
  key: keyof WorkerSettings,
  before: WorkerSettings,
  after: WorkerSettings,
): boolean {
  return after.builtin === undefined && raisesBy(workerRules, key, before, after);
}

const ceilingOf = { reserveCostUsd: 'maxCostUsdPerDay', reserveTokens: 'maxTokensPerDay' } as const;

export function policyKeyRaises(key: keyof Policy, before: Policy, after: Policy): boolean {
  if (key !== 'reserveCostUsd' && key !== 'reserveTokens') return raisesBy(policyRules, key, before, after);
  // A run that reports nothing is charged its reservation, so a smaller share of the day allows more of them.
  const runs = (policy: Policy) => Math.round((policy[ceilingOf[key]] ?? Infinity) / (policy[key] ?? 1));
  return runs(after) > runs(before);
}
