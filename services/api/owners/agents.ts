import { TmError } from '../../../shared/contract/errors.js';
import { limits } from '../../../shared/contract/limits.js';
import { scopes } from '../../../shared/contract/routes.js';
import type { OwnedAgent } from '../../../shared/contract/schemas/owners.js';
import type { Transaction } from '../../../shared/db/database.js';
import { type Caller, callerByHash, hashToken } from '../authenticate.js';
import type { Operations } from '../call.js';
import { joinContacts } from '../identities/contacts.js';
import { createIdentity } from '../identities/identities.js';
import { lockIdentities } from '../identities/lock.js';
import { announceRevocation, deriveToken } from '../identities/tokens.js';
import { agentAmong, agentsOf, findAgent, requirePerson } from '../identities/find-agent.js';

export const agentOperations = {
  'agents.list': (_, { db, caller }) => agentsOf(db, caller.id),

  async 'agents.create'({ name }, { db, rates, caller }) {
    requirePerson(caller);
    return db.transaction(async (tx) => {
      await lockIdentities(tx, caller.id);
      const agents = await agentsOf(tx, caller.id);
      const known = agentAmong(agents, name);
      if (known) return { ...known, created: false };
      requireRoomForOneMore(agents);
      // A deleted agent leaves its row, so the limit for an owner does not bound these.
      await rates.ofRegistration(caller.id);
      const { id } = await createIdentity(tx, name, 'agent');
      return { ...(await takeOwnership(tx, caller, id)), created: true };
    });
  },

  async 'agents.adopt'({ token }, { db, caller }) {
    requirePerson(caller);
    return db.transaction(async (tx) => {
      const prove = async () => provenAgent((await tx.query<Caller>(callerByHash, [hashToken(token)]))[0]);
      await lockIdentities(tx, caller.id, (await prove()).id);
      const { id, name, ownerId } = await prove();
      if (ownerId === caller.id) return findAgent(tx, caller, id);
      if (ownerId !== null)
        throw new TmError('forbidden', `"${name}" has an owner already, and an agent never changes hands.`);
      const agents = await agentsOf(tx, caller.id);
      requireRoomForOneMore(agents);
      if (agentAmong(agents, name)) {
        throw new TmError(
          'agent_exists',
          `You own another agent named "${name}", and names must tell yours apart. Delete that one first.`,
        );
      }
      return takeOwnership(tx, caller, id);
    });
  },

  'agents.token': ({ agent, name, replace }, { db, caller }) =>
    db.transaction(async (tx) => {
      await lockIdentities(tx, caller.id, (await findAgent(tx, caller, agent)).id);
      // It may have been deleted during the wait.
      const { id: identityId } = await findAgent(tx, caller, agent);
      if (replace) {
        await tx.query('DELETE FROM tokens WHERE identity_id = $1 AND name = $2', [identityId, name]);
        announceRevocation(tx, identityId);
      }
      const { expiresAt } = caller;
      return deriveToken(tx, caller, { identityId, name, scopes: ['read', 'write'], expiresAt });
    }),
} satisfies Partial<Operations>;

async function takeOwnership(tx: Transaction, owner: Caller, agentId: string): Promise<OwnedAgent> {
  await tx.query('UPDATE identities SET owner_id = $2 WHERE id = $1', [agentId, owner.id]);
  await joinContacts(tx, owner.id, agentId);
  tx.notify('tm_api', `agents:${owner.id}`);
  return findAgent(tx, owner, agentId);
}

/** A narrower token was handed out so that its holder could not do everything, which an owner can. */
function provenAgent(holder?: Caller): Caller {
  const refusal = (why: string) => new TmError('adoption_refused', `That token ${why}.`);
  if (!holder) throw refusal('is unknown to this server, expired or revoked');
  if (holder.kind !== 'agent') throw refusal("is a person's, and only an agent can be adopted");
  const isWhole = holder.expiresAt === null && scopes.every((scope) => holder.scopes.includes(scope));
  if (!isWhole && holder.ownerId === null)
    throw refusal('lacks a scope or will expire. Give the one in the profile that "tm init" made');
  return holder;
}

function requireRoomForOneMore(agents: OwnedAgent[]): void {
  if (agents.length < limits.agentsPerOwner) return;
  throw new TmError(
    'agent_limit',
    `A person owns at most ${limits.agentsPerOwner} agents. Remove one with "tm agents delete NAME".`,
  );
}
