import { randomBytes } from 'node:crypto';
import { v7 as uuid } from 'uuid';
import { TmError } from '../../../shared/contract/errors.js';
import { limits } from '../../../shared/contract/limits.js';
import { scopes } from '../../../shared/contract/routes.js';
import type { Sender } from '../../../shared/contract/schemas/identities.js';
import type { Invitation, OwnedAgent } from '../../../shared/contract/schemas/owners.js';
import { readClock } from '../../../shared/db/clock.js';
import { earliest, later } from '../../../shared/async/time.js';
import { hashToken, requireLiveToken } from '../authenticate.js';
import { type Operations, done } from '../call.js';
import { joinContacts } from '../identities/contacts.js';
import { createIdentity } from '../identities/identities.js';
import { lockIdentities } from '../identities/lock.js';
import { senderOf } from '../identities/sender.js';
import { issueToken } from '../identities/tokens.js';
import { agentsOf, findAgent, requirePerson } from '../identities/find-agent.js';

interface InvitationRow {
  id: string;
  agentIds: string[];
  expiresAt: Date;
}

const unused = `
  SELECT id, agent_ids, expires_at FROM invitations WHERE identity_id = $1 AND expires_at > tm_now() ORDER BY id`;

const insert = `
  INSERT INTO invitations (hash, id, identity_id, token_id, agent_ids, expires_at) VALUES ($1, $2, $3, $4, $5, $6)`;

const byHash = `
  SELECT agent_ids, ${senderOf('identity_id')} AS invited_by FROM invitations WHERE hash = $1 AND expires_at > tm_now()`;

export const invitationOperations = {
  async 'invitations.create'({ agents, expiresInMs }, { db, caller }) {
    requirePerson(caller);
    return db.transaction(async (tx) => {
      await lockIdentities(tx, caller.id);
      await requireLiveToken(tx, caller);
      const chosen: OwnedAgent[] = [];
      for (const agent of agents) chosen.push(await findAgent(tx, caller, agent));
      await tx.query('DELETE FROM invitations WHERE identity_id = $1 AND expires_at <= tm_now()', [
        caller.id,
      ]);
      if ((await tx.query(unused, [caller.id])).length >= limits.invitationsPerOwner) {
        throw new TmError(
          'invitation_limit',
          `A person has at most ${limits.invitationsPerOwner} unused invitations. Withdraw one with "tm invitations revoke ID".`,
        );
      }
      const [id, secret] = [uuid(), randomBytes(32).toString('base64url')];
      const agentIds = [...new Set(chosen.map((agent) => agent.id))];
      const expiresAt = earliest(later(await readClock(tx), expiresInMs), caller.expiresAt) as Date;
      await tx.query(insert, [hashToken(secret), id, caller.id, caller.tokenId, agentIds, expiresAt]);
      return { ...toInvitation({ id, agentIds, expiresAt }, chosen), secret };
    });
  },

  async 'invitations.list'(_, { db, caller }) {
    const agents = await agentsOf(db, caller.id);
    return (await db.query<InvitationRow>(unused, [caller.id])).map((row) => toInvitation(row, agents));
  },

  async 'invitations.revoke'({ id }, { db, caller }) {
    const remove = 'DELETE FROM invitations WHERE identity_id = $1 AND id = $2 RETURNING 1';
    if ((await db.query(remove, [caller.id, id])).length > 0) return done;
    throw new TmError(
      'invitation_not_found',
      'You have no such invitation, or it has been used. "tm invitations list" shows the unused ones.',
    );
  },

  'invitations.accept': ({ secret, name }, { db }) =>
    db.transaction(async (tx) => {
      const hash = hashToken(secret);
      const [invitation] = await tx.query<{ agentIds: string[]; invitedBy: Sender }>(byHash, [hash]);
      if (!invitation) throw invitationRefused();
      const { agentIds, invitedBy } = invitation;
      // The identities before the invitation, as when a token is revoked.
      await lockIdentities(tx, invitedBy.id, ...agentIds);
      const used = await tx.query('DELETE FROM invitations WHERE hash = $1 RETURNING 1', [hash]);
      const agents = sendersAmong(await agentsOf(tx, invitedBy.id), agentIds);
      if (used.length === 0 || agents.length === 0) throw invitationRefused();
      const person = await createIdentity(tx, name, 'human');
      for (const agent of agents) await joinContacts(tx, person.id, agent.id);
      const { token } = await issueToken(tx, { identityId: person.id, scopes: [...scopes], expiresAt: null });
      return { ...person, token, invitedBy, agents };
    }),
} satisfies Partial<Operations>;

/** An agent that has been deleted since is left out. */
function sendersAmong(owned: OwnedAgent[], ids: string[]): Sender[] {
  return ids
    .flatMap((wanted) => owned.find(({ id }) => id === wanted) ?? [])
    .map(({ id, number, name }) => ({ id, number, name }));
}

function toInvitation({ id, agentIds, expiresAt }: InvitationRow, owned: OwnedAgent[]): Invitation {
  return { id, agents: sendersAmong(owned, agentIds), expiresAt: expiresAt.toISOString() };
}

function invitationRefused(): TmError {
  return new TmError(
    'invitation_refused',
    'The invitation has been used or withdrawn, or has expired. Ask its sender for a new one, from "tm invite".',
  );
}
