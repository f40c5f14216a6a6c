import { TmError } from '../../../shared/contract/errors.js';
import { isUuid } from '../../../shared/contract/references.js';
import type { OwnedAgent } from '../../../shared/contract/schemas/owners.js';
import type { Queryable } from '../../../shared/db/database.js';
import { RuntimeWork } from '../../../shared/jobs/runtime-work.js';
import { runtimeNotFound } from '../../../shared/runtimes/runtime-row.js';
import type { Call } from '../call.js';
import type { Caller } from '../authenticate.js';
import { agentAmong, agentNotFound, agentsOf, findAgent } from '../identities/find-agent.js';

export interface FoundRuntime {
  id: string;
  agentId: string;
}

/** Where a reference points. There is no `id` if the agent has no runtime of that name yet. */
export interface RuntimePlace extends Omit<FoundRuntime, 'id'> {
  id?: string;
  name: string;
}

export function requireAgent({ kind }: Caller): void {
  if (kind !== 'agent') throw agentRequired();
}

export function agentRequired(): TmError {
  return new TmError(
    'agent_required',
    'Only an agent has runtimes. Choose its --profile, or make one that you own with "tm agents create NAME".',
  );
}

export function runtimeNamesOf(db: Queryable, agentId: string): Promise<{ id: string; name: string }[]> {
  return db.query('SELECT id, name FROM runtimes WHERE agent_id = $1 ORDER BY name', [agentId]);
}

/** Those whose runtimes the caller sees: a person's agents or the named one of them, or an agent itself. */
export async function agentIdsInView({ db, caller }: Call, agent?: string): Promise<string[]> {
  if (agent !== undefined) return [(await findAgent(db, caller, agent)).id];
  if (caller.kind === 'agent') return [caller.id];
  return (await agentsOf(db, caller.id)).map(({ id }) => id);
}

/** The id of the calling agent's own runtime with that name or id. It is for what not even an owner may do. */
export async function findRuntimeId(call: Call, reference: string): Promise<string> {
  requireAgent(call.caller);
  return (await findRuntime(call, reference)).id;
}

/** A runtime, for its agent or for that agent's owner. */
export async function findRuntime(call: Call, reference: string): Promise<FoundRuntime> {
  const { id, agentId } = await placeOf(call, reference);
  if (id !== undefined) return { id, agentId };
  if (agentId === call.caller.id) throw runtimeNotFound();
  throw new TmError(
    'runtime_not_found',
    'That agent has no such runtime. "tm ps" shows those that it has, and "tm runtimes apply" makes one.',
  );
}

/** An agent gives a runtime's name or id. An owner gives its id, `AGENT/RUNTIME`, or `AGENT` if that leaves no doubt. */
export async function placeOf({ db, caller }: Call, reference: string): Promise<RuntimePlace> {
  if (caller.kind === 'agent') return placeAmong(db, caller.id, reference);
  const agents = await requireOwner(db, caller);
  const whole = agentAmong(agents, reference);
  if (whole) return onlyPlaceOf(db, whole);
  if (isUuid(reference)) {
    const [found] = await db.query<RuntimePlace>('SELECT id, agent_id, name FROM runtimes WHERE id = $1', [
      reference,
    ]);
    if (!found || !agents.some(({ id }) => id === found.agentId)) throw runtimeNotFound();
    return found;
  }
  const [first = '', ...rest] = reference.split('/');
  const agent = agentAmong(agents, first);
  if (!agent) throw agentNotFound(agents, first);
  return placeAmong(db, agent.id, rest.join('/').trim());
}

async function requireOwner(db: Queryable, caller: Caller): Promise<OwnedAgent[]> {
  const agents = await agentsOf(db, caller.id);
  if (agents.length === 0) throw agentRequired();
  return agents;
}

async function placeAmong(db: Queryable, agentId: string, wanted: string): Promise<RuntimePlace> {
  const runtimes = await runtimeNamesOf(db, agentId);
  const found = runtimes.find(({ id, name }) => name === wanted || id === wanted.toLowerCase());
  return { agentId, name: wanted, ...found };
}

async function onlyPlaceOf(db: Queryable, agent: OwnedAgent): Promise<RuntimePlace> {
  const runtimes = await runtimeNamesOf(db, agent.id);
  if (runtimes.length <= 1) return { agentId: agent.id, name: agent.name, ...runtimes[0] };
  const choices = runtimes.map(({ name }) => `${agent.name}/${name}`).join(', ');
  throw new TmError('ambiguous_runtime', `"${agent.name}" has several runtimes. Give one of ${choices}.`);
}

/** Changes a runtime under its lock, for its agent or for that agent's owner. */
export async function withRuntime<Value>(
  call: Call,
  reference: string,
  change: (work: RuntimeWork) => Value | Promise<Value>,
): Promise<Value> {
  return withRuntimeId(call, (await findRuntime(call, reference)).id, change);
}

/** The same for one that has been found. */
export function withRuntimeId<Value>(
  call: Call,
  runtimeId: string,
  change: (work: RuntimeWork) => Value | Promise<Value>,
): Promise<Value> {
  return call.db.transaction(async (tx) => {
    const work = await RuntimeWork.lock(tx, call, runtimeId);
    if (!work) throw runtimeNotFound();
    const value = await change(work);
    await work.save();
    return value;
  });
}
