// The difference between a file and what is there. It decides, and changes nothing.
import { isDeepStrictEqual } from 'node:util';
import { type Policy, policy } from '../../../shared/contract/schemas/policy.js';
import { sameName } from '../file/entry-rules.js';
import type { WantedSchedule } from '../file/schema.js';
import type { WantedAgent } from '../file/wanted.js';
import { describeChange, differences, differingKeys, shown } from './differences.js';
import { policyKeyRaises, workerKeyRaises } from './raises.js';
import type { StoredAgent } from './world.js';

export interface Change {
  agent: string;
  action: 'add' | 'change' | 'remove';
  what: string;
  /** It gives more access or money than was last applied, so it needs a yes. */
  raises: boolean;
}

export interface Situation {
  wanted: WantedAgent[];
  /** None if this file has never been applied. */
  applied?: WantedAgent[];
  stored: StoredAgent[];
}

export interface Plan {
  changes: Change[];
  contacts: Record<'add' | 'remove', [string, string][]>;
  schedules: { add: (WantedSchedule & { agent: string })[]; remove: string[] };
}

export function named<Agent extends { name: string }>(agents: Agent[], name: string): Agent | undefined {
  return agents.find((agent) => sameName(agent.name, name));
}

export function makePlan(situation: Situation): Plan {
  const { wanted, applied = [] } = situation;
  const plan: Plan = { changes: [], contacts: { add: [], remove: [] }, schedules: { add: [], remove: [] } };
  for (const agent of wanted) plan.changes.push(...agentChanges(agent, situation));
  for (const { name } of applied.filter((agent) => !named(wanted, agent.name)))
    plan.changes.push({ agent: name, action: 'remove', what: 'stop it; its data stays', raises: false });
  planContacts(plan, situation);
  planSchedules(plan, situation);
  return plan;
}

const copiedFiles: Record<string, string> = { promptText: 'prompt', processText: 'process' };

function* agentChanges(agent: WantedAgent, { applied, stored }: Situation): Generator<Change> {
  const { name, settings } = agent;
  const before = named(applied ?? [], name);
  const storedPolicy = named(stored, name)?.policy;
  const change = (what: string, raises: boolean): Change => ({ agent: name, action: 'change', what, raises });
  if (!before || !storedPolicy) {
    // Whoever first runs `tm up` on a file has chosen all that is in it.
    const raises = applied !== undefined && settings.builtin === undefined;
    yield { agent: name, action: 'add', what: describeNew(agent), raises };
  } else {
    for (const key of differingKeys(before.settings, settings)) {
      const what = copiedFiles[key]
        ? `what the file of "${copiedFiles[key]}" holds`
        : describeChange(key, before.settings[key], settings[key]);
      yield change(what, workerKeyRaises(key, before.settings, settings));
    }
    // Another runtime has a day's budget of its own.
    const runtime = named(stored, name)?.runtime;
    if (before.runtime !== runtime) yield change(`runtime: ${before.runtime} → ${runtime}`, true);
    if (before.workers !== agent.workers)
      yield change(`workers: ${before.workers} → ${agent.workers}`, false);
    for (const variable of differingKeys(before.digests, agent.digests)) {
      const how = before.variables.includes(variable) ? 'has a new value' : 'is now taken from your shell';
      yield change(`$${variable} ${agent.digests[variable] ? how : 'is no longer set'}`, false);
    }
  }
  for (const key of storedPolicy ? differingKeys(storedPolicy, agent.policy) : []) {
    const was = storedPolicy as Policy;
    const what = describeChange(key === 'maxCostUsdPerDay' ? 'budget' : key, was[key], agent.policy[key]);
    yield change(what, policyKeyRaises(key, was, agent.policy));
  }
}

function describeNew({ settings, workers, policy: wanted }: WantedAgent): string {
  const { maxCostUsdPerDay: budget } = wanted;
  const usual = { ...policy.parse({}), concurrency: workers, maxCostUsdPerDay: budget };
  const { promptText: _prompt, processText: _process, ...given } = settings;
  const parts = [
    ...Object.entries(given),
    ...(workers > 1 ? [['workers', workers] as const] : []),
    ...differingKeys<Policy>(usual, wanted)
      .flatMap((key) => differences(key, usual[key], wanted[key]))
      .map(([path, , value]) => [path, value] as const),
  ].map(([key, value]) => (value === true ? key : `${key}: ${shown(value)}`));
  const money = budget === undefined ? 'no budget' : `$${budget} a day`;
  return [...parts, ...(settings.builtin && budget === undefined ? [] : [money])].join(', ');
}

function pairsOf(agents: WantedAgent[]): Map<string, [string, string]> {
  const pairs = agents.flatMap(({ name, talksTo }) =>
    talksTo.map((other): [string, string] => [name, other]),
  );
  return new Map(pairs.map((pair) => [JSON.stringify(pair.map((name) => name.toLowerCase()).sort()), pair]));
}

/** Only contacts that the file made are undone. */
function planContacts({ changes, contacts }: Plan, { wanted, applied, stored }: Situation): void {
  const [now, before] = [pairsOf(wanted), pairsOf(applied ?? [])];
  for (const [key, [agent, other]] of new Map([...before, ...now])) {
    const exists = named(stored, agent)?.contacts.includes(named(stored, other)?.id ?? '') ?? false;
    if (exists === now.has(key)) continue;
    const action = exists ? 'remove' : 'add';
    contacts[action].push([agent, other]);
    const [told, toldBefore] = [wanted, applied ?? []].map((all) => named(all, agent)?.settings.talksTo);
    // A coding agent's own line has said it.
    if (told && !isDeepStrictEqual(told, toldBefore)) continue;
    const raises = !exists && applied !== undefined && !before.has(key);
    changes.push({ agent, action, what: `talks to ${other}`, raises });
  }
}

const scheduleKey = ({ cron, tz, text }: WantedSchedule) => JSON.stringify([cron.split(/\s+/), tz, text]);

/** Only schedules that the file made are ended. */
function planSchedules({ changes, schedules }: Plan, { wanted, applied, stored }: Situation): void {
  const everyone = [...wanted, ...(applied ?? []).filter(({ name }) => !named(wanted, name))];
  for (const { name: agent } of everyone) {
    const keyed = (agents: WantedAgent[] = []) =>
      new Map(named(agents, agent)?.schedules.map((schedule) => [scheduleKey(schedule), schedule]));
    const [now, before] = [keyed(wanted), keyed(applied)];
    for (const [key, schedule] of new Map([...before, ...now])) {
      const existing = named(stored, agent)?.schedules.find((each) => scheduleKey(each) === key);
      if ((existing !== undefined) === now.has(key)) continue;
      if (existing) schedules.remove.push(existing.id);
      else schedules.add.push({ ...schedule, agent });
      const what = `schedule "${schedule.cron}" (${schedule.tz}): ${schedule.text}`;
      const raises = !existing && applied !== undefined && !before.has(key);
      changes.push({ agent, action: existing ? 'remove' : 'add', what, raises });
    }
  }
}
