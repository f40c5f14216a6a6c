// What an entry of tm.yaml means, with its shorthands spelled out and its paths made absolute.
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { agentHandlerSeconds } from '../../../sdk/agents/vendors/catalog.js';
import type { Checks } from '../../../sdk/config/check-settings.js';
import type { Policy } from '../../../shared/contract/schemas/policy.js';
import type { HandlerFlags } from '../../worker/handler-options.js';
import type { WorktreeFlags } from '../../worker/worktree-options.js';
import type { AgentEntry, WantedSchedule } from './schema.js';

/** All that decides how an agent's workers run. */
export interface WorkerSettings extends HandlerFlags, WorktreeFlags {
  /** What stands after `--`. */
  program?: string[];
  checks?: Checks;
  /** What the files of `prompt` and `process` held, which is what a restart uses. */
  promptText?: string;
  processText?: string;
}

export interface WantedAgent {
  name: string;
  runtime?: string;
  settings: WorkerSettings;
  workers: number;
  policy: Policy;
  talksTo: string[];
  schedules: WantedSchedule[];
  /** The names of the variables that its handler is given. */
  variables: string[];
  /** A digest of each of those that is a key or a setting, to tell when one has changed. */
  digests: Record<string, string>;
}

/** A `tm` command that runs with a token of the owner's. */
export interface WantedBridge {
  /** One of a kind in its file. */
  name: string;
  /** For the plan. It holds no secret. */
  summary: string;
  /** What follows `tm --json`. Every user of the machine can read it, so it holds no secret. */
  args: string[];
  /** The secrets that the file itself gives. */
  env: Record<string, string>;
  /** The names of the variables that it takes from the shell. */
  variables: string[];
  /** Where it sends to, and what. A new item needs a yes. */
  reach: string[];
  /** The name of its position on the server, which is forgotten when it leaves the file. */
  reader?: string;
}

const ownKeys = ['budget', 'workers', 'talksTo', 'policy', 'projects', 'schedules', 'runtime', 'args'];

export function workerSettings(entry: AgentEntry, folder: string): WorkerSettings {
  const located = (path: string) => resolve(folder, path.replace(/^~(?=\/|$)/, homedir));
  const { command, acp, args, checks } = entry;
  const settings: WorkerSettings = Object.fromEntries(
    Object.entries(entry).filter(([key, value]) => !ownKeys.includes(key) && value !== false),
  );
  if (entry.agent && entry.talksTo?.length) settings.talksTo = entry.talksTo;
  if (command) settings.command = true;
  if (acp) settings.acp = true;
  if (entry.agent ?? command ?? acp) settings.cwd ??= '.';
  for (const key of ['handler', 'process', 'prompt', 'cwd'] as const)
    if (settings[key] !== undefined) settings[key] = located(settings[key]);
  // The sandbox fills a variable in itself.
  settings.allowPath &&= settings.allowPath.map((path) => (path.startsWith('$') ? path : located(path)));
  const [program, ...words] = command ?? acp ?? [];
  if (program !== undefined)
    settings.program = [program.includes('/') ? located(program) : program, ...words];
  if (args) settings.program = args;
  if (checks) {
    settings.checks = Object.fromEntries(
      Object.entries(checks).map(([name, check]) => [
        name,
        { ...check, cwd: check.cwd && located(check.cwd) },
      ]),
    );
  }
  // As it will be read back, so that the two compare equal.
  return JSON.parse(JSON.stringify(settings)) as WorkerSettings;
}

/** The entry's policy, with what `budget` and `workers` stand for. It has yet to be checked. */
export function policyOf({ agent, command, acp, meter, budget, workers = 1, policy }: AgentEntry): object {
  return {
    concurrency: workers,
    ...((agent ?? command ?? acp) && { maxHandlerSeconds: agentHandlerSeconds }),
    ...(budget && {
      maxCostUsdPerDay: budget,
      reserveCostUsd: reservation(budget, meter ? meteredShares : workers + 2),
    }),
    ...policy,
  };
}

/** What `projects` stands for in `core_loop`. */
export const projectsPolicy = { intake_enabled: true, plan_approval: true, executor_enabled: true };

/** The meter needs only the room to start. Without it a run may be stopped at its reservation, so that is large. */
const meteredShares = 20;

function reservation(budget: number, shares: number): number {
  return Math.floor((10_000 * budget) / shares) / 10_000;
}
