// In steps, since a transaction locks one runtime at most. The agent stays its owner's until the last,
// so a deletion that was cut short can be asked for again.
import { hasCode } from '../../../shared/contract/errors.js';
import type { Transaction } from '../../../shared/db/database.js';
import { settleQuestions } from '../../../shared/questions/settle.js';
import { lockRoomsOf } from '../../../shared/rooms/lock.js';
import { closeRoomTo } from '../../../shared/rooms/membership.js';
import type { Operations } from '../call.js';
import { lockIdentities } from '../identities/lock.js';
import { announceRevocation } from '../identities/tokens.js';
import { leaveGroup } from '../rooms/groups.js';
import { deleteRuntime } from '../runtimes/delete.js';
import { runtimeNamesOf } from '../runtimes/find.js';
import { findAgent } from '../identities/find-agent.js';

const endContacts = `
  WITH mine AS (
    UPDATE contacts c SET state = 'none' FROM (SELECT other_id, state FROM contacts WHERE identity_id = $1) was
    WHERE c.identity_id = $1 AND c.other_id = was.other_id RETURNING c.other_id, c.room_id, was.state
  ), theirs AS (
    UPDATE contacts SET state = 'none' WHERE identity_id = ANY(ARRAY(SELECT other_id FROM mine)) AND other_id = $1)
  SELECT other_id, CASE WHEN state = 'accepted' THEN room_id END AS room_id FROM mine`;

const endHooks = `
  DELETE FROM hooks WHERE owner_id = (SELECT former_owner_id FROM identities WHERE id = $1) AND agent_id = $1`;

const groupsOf = `
  SELECT room_id AS id, (SELECT owner_id FROM rooms WHERE id = room_id) FROM members
  WHERE identity_id = $1 AND group_name IS NOT NULL AND open`;

const askedOfItAlone = `
  SELECT message_id FROM members m, LATERAL (
    SELECT message_id FROM questions
    WHERE room_id = m.room_id AND state = 'open' AND addressees <> '{}' AND addressees = ARRAY[$1::uuid] OFFSET 0) open
  WHERE m.identity_id = $1`;

export const deleteAgentOperations = {
  async 'agents.delete'({ agent }, call) {
    const { db, caller } = call;
    const found = await findAgent(db, caller, agent);
    const agentId = found.id;
    for (;;) {
      const left = await db.transaction(async (tx) => {
        await lockIdentities(tx, caller.id, agentId);
        const runtimes = await runtimeNamesOf(tx, agentId);
        if (runtimes.length === 0) await retire(tx, agentId);
        return runtimes;
      });
      if (left.length === 0) return found;
      for (const { id } of left) {
        await deleteRuntime(call, id).catch((error: unknown) => {
          if (!hasCode(error, 'runtime_not_found')) throw error;
        });
      }
    }
  },
} satisfies Partial<Operations>;

async function retire(tx: Transaction, agentId: string): Promise<void> {
  tx.allowBulk();
  await tx.query(
    'UPDATE identities SET former_owner_id = coalesce(owner_id, former_owner_id), owner_id = NULL, deleted_at = tm_now() WHERE id = $1',
    [agentId],
  );
  await tx.query('DELETE FROM tokens WHERE identity_id = $1', [agentId]);
  await tx.query(endHooks, [agentId]);
  announceRevocation(tx, agentId);
  await lockRoomsOf(tx, agentId);
  const stranded = await tx.query<{ messageId: string }>(askedOfItAlone, [agentId]);
  await settleQuestions(tx, {
    ends: stranded.map(({ messageId }) => ({ questionId: messageId, state: 'unanswered' })),
  });
  const contacts = await tx.query<{ otherId: string; roomId: string | null }>(endContacts, [agentId]);
  for (const { otherId, roomId } of contacts) {
    if (roomId) await closeRoomTo(tx, roomId, [agentId, otherId]);
    tx.notify('tm_api', `identity:${otherId}`);
  }
  for (const group of await tx.query<{ id: string; ownerId: string | null }>(groupsOf, [agentId]))
    await leaveGroup(tx, group, agentId);
}
