import { TmError } from '../../../shared/contract/errors.js';
import { isUuid, looksLikeNumber, parseIdentityReference } from '../../../shared/contract/references.js';
import type { OwnedAgent } from '../../../shared/contract/schemas/owners.js';
import { describeUnknown } from '../../../shared/contract/validate.js';
import type { Queryable } from '../../../shared/db/database.js';
import type { Caller } from '../authenticate.js';

const ofOwner =
  'SELECT id, number, name, kind, created_at FROM identities WHERE owner_id = $1 ORDER BY lower(name)';

export async function agentsOf(db: Queryable, ownerId: string): Promise<OwnedAgent[]> {
  const rows = await db.query<Omit<OwnedAgent, 'createdAt'> & { createdAt: Date }>(ofOwner, [ownerId]);
  return rows.map((row) => ({ ...row, createdAt: row.createdAt.toISOString() }));
}

/** The one with that name, number or id. */
export function agentAmong(agents: OwnedAgent[], reference: string): OwnedAgent | undefined {
  if (!isUuid(reference) && !looksLikeNumber(reference))
    return agents.find(({ name }) => name.toLowerCase() === reference.trim().toLowerCase());
  const wanted = parseIdentityReference(reference);
  return agents.find(({ id, number }) => id === wanted || number === wanted);
}

/** One of the caller's agents. Anybody else's is like one that does not exist. */
export async function findAgent(db: Queryable, caller: Caller, reference: string): Promise<OwnedAgent> {
  const agents = await agentsOf(db, caller.id);
  const agent = agentAmong(agents, reference);
  if (!agent) throw agentNotFound(agents, reference);
  return agent;
}

export function agentNotFound(agents: OwnedAgent[], reference: string): TmError {
  const names = agents.map(({ name }) => name);
  return new TmError(
    'agent_not_found',
    `${describeUnknown('agent', reference, names).replace('u', 'U')}. "tm agents list" shows those that you own.`,
  );
}

/** The caller, or with a reference one of its agents. */
export async function selfOrAgent(db: Queryable, caller: Caller, reference?: string): Promise<string> {
  return reference === undefined ? caller.id : (await findAgent(db, caller, reference)).id;
}

export function requirePerson({ kind }: Caller): void {
  if (kind !== 'human')
    throw new TmError(
      'forbidden',
      'Only a person owns agents. Choose their --profile, or make one with "tm init --kind human".',
    );
}
