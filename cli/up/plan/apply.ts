// Carries a plan out. Each step may be repeated, so a run that is killed is finished by the next.
import { hostname } from 'node:os';
import { isDeepStrictEqual } from 'node:util';
import { TerminalMessage } from '../../../sdk/client/terminal-message.js';
import { hasCode } from '../../../shared/contract/errors.js';
import { defaults } from '../../../shared/contract/limits.js';
import type { WantedAgent } from '../file/wanted.js';
import { type Applied, type AppliedAgent, listApplied, writeApplied } from '../state/applied.js';
import { removeUnusedCopies, workerArgs } from '../state/worker-args.js';
import { type Plan, named } from './plan.js';
import type { StoredAgent } from './world.js';

export interface Applying {
  client: TerminalMessage;
  record: Omit<Applied, 'agents'>;
  wanted: WantedAgent[];
  earlier?: Applied;
  stored: StoredAgent[];
  /** The workers' local config, if it is not the usual one. */
  config?: string;
}

export async function applyPlan({ contacts, schedules }: Plan, applying: Applying): Promise<Applied> {
  const { client, record, wanted, earlier, stored } = applying;
  const agents: AppliedAgent[] = [];
  for (const agent of wanted) agents.push(await applyAgent(agent, applying));
  const idOf = (name: string) => (named(agents, name) ?? named(stored, name))?.id ?? name;

  for (const [agent, other] of contacts.remove) await client.agents.contacts(idOf(agent)).remove(idOf(other));
  for (const id of schedules.remove) await client.schedules.remove(id);
  await forgetReaders(applying);
  // Between the removals and the additions: whatever the file has made is then in the record, and can be undone.
  const applied = { ...record, agents, bridgeToken: await bridgeToken(applying) };
  writeApplied(applied);
  removeUnusedCopies(applied, earlier ?? applied);
  for (const [agent, other] of contacts.add) await client.agents.contacts(idOf(agent)).request(idOf(other));
  for (const { agent, text, cron, tz } of schedules.add)
    await client.schedules.add(idOf(agent), text, { kind: 'question', cron, timeZone: tz });
  return applied;
}

async function applyAgent(agent: WantedAgent, applying: Applying): Promise<AppliedAgent> {
  const { client, record, earlier, stored, config } = applying;
  const known = named(stored, agent.name);
  const { id } = known ?? (await client.agents.create(agent.name));
  const runtime = known?.runtime ?? agent.runtime ?? defaults.runtimeName;
  if (!isDeepStrictEqual(known?.policy, agent.policy))
    await client.runtimes.apply(`${id}/${runtime}`, { policy: agent.policy });
  const kept = earlier?.agents.find((each) => each.id === id)?.token;
  const { token } =
    kept && (await isLive(record.server, kept))
      ? { token: kept }
      : await client.agents.token(id, { name: `tm up on ${hostname()}`.slice(0, 64), replace: true });
  return { ...agent, id, runtime, token, args: workerArgs(record.file, agent.settings, config) };
}

/** Or a bridge that comes back some day would begin with all that has happened since. */
async function forgetReaders({ client, record, earlier }: Applying): Promise<void> {
  const others = listApplied().filter(
    ({ file, ownerId }) => file !== record.file && ownerId === record.ownerId,
  );
  const kept = [record, ...others].flatMap(({ bridges = [] }) => bridges.map(({ reader }) => reader));
  for (const { name, reader } of earlier?.bridges ?? []) {
    // A shell that lacks a bridge's secret cannot name its position, and the answers that wait there must stay.
    const isUnnamed = record.bridges?.some((bridge) => bridge.name === name && bridge.reader === undefined);
    if (reader === undefined || isUnnamed || kept.includes(reader)) continue;
    await client.readers.remove(reader).catch((error: unknown) => {
      if (!hasCode(error, 'reader_not_found')) throw error;
    });
  }
}

async function bridgeToken({ client, record, earlier }: Applying): Promise<Applied['bridgeToken']> {
  const kept = earlier?.bridgeToken;
  const live = kept && (await isLive(record.server, kept.token)) ? kept : undefined;
  if (live || !record.bridges?.length) return live;
  const { id, token } = await client.tokens.create({ scopes: ['read', 'write'] });
  return { id, token };
}

async function isLive(server: string, token: string): Promise<boolean> {
  const agent = new TerminalMessage({ server, token });
  try {
    await agent.whoami();
    return true;
  } catch (error) {
    if (hasCode(error, 'unauthenticated')) return false;
    throw error;
  } finally {
    agent.disconnect();
  }
}
