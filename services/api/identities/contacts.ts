import { NIL, v7 as uuid } from 'uuid';
import { TmError } from '../../../shared/contract/errors.js';
import type { Contact } from '../../../shared/contract/schemas/identities.js';
import type { Transaction } from '../../../shared/db/database.js';
import type { Operations } from '../call.js';
import { closeRoomTo, openRoomTo } from '../../../shared/rooms/membership.js';
import { type Pair, accepted, afterAction } from './contact-rules.js';
import { agentsOf, selfOrAgent } from './find-agent.js';
import { findIdentity } from './identities.js';
import { lockIdentities } from './lock.js';

const list = `
  SELECT i.id, i.number, i.name, i.kind, c.state, CASE WHEN c.state = 'accepted' THEN c.room_id END AS room_id
  FROM contacts c JOIN identities i ON i.id = c.other_id
  WHERE c.identity_id = $1 AND c.other_id > $2 AND c.state <> 'none' ORDER BY c.other_id LIMIT $3`;

const readSide = 'SELECT state, room_id FROM contacts WHERE identity_id = $1 AND other_id = $2';

const writePair = `
  INSERT INTO contacts (identity_id, other_id, state, room_id) VALUES ($1, $2, $3, $5), ($2, $1, $4, $5)
  ON CONFLICT (identity_id, other_id) DO UPDATE SET state = excluded.state, room_id = excluded.room_id`;

export const contactOperations = {
  'contacts.list': async ({ after = NIL, limit, agent }, { db, caller }) =>
    db.query<Contact>(list, [await selfOrAgent(db, caller, agent), after, limit]),

  'contacts.change': ({ identity, action, agent }, { db, caller }) =>
    db.transaction(async (tx) => {
      const selfId = await selfOrAgent(tx, caller, agent);
      const other = await findIdentity(tx, identity);
      if (other.id === selfId)
        throw new TmError('invalid_request', `${other.number} is your own number. Give the other one's.`);
      await lockIdentities(tx, selfId, other.id);
      // An agent may have been deleted during the wait.
      for (const id of [selfId, other.id]) await findIdentity(tx, id);
      const speaksForBoth =
        action === 'request' &&
        (other.id === caller.id || (await agentsOf(tx, caller.id)).some(({ id }) => id === other.id));
      const side = await changePair(tx, [selfId, other.id], (pair) =>
        speaksForBoth ? accepted : afterAction(action, pair, other.number),
      );
      return { ...other, ...side };
    }),
} satisfies Partial<Operations>;

/** Makes two identities contacts, whatever they were. Each is locked, or new. */
export async function joinContacts(tx: Transaction, oneId: string, otherId: string): Promise<void> {
  await changePair(tx, [oneId, otherId], () => accepted);
}

/** Resolves to the first one's side. */
async function changePair(
  tx: Transaction,
  both: [string, string],
  change: (pair: Pair) => Pair,
): Promise<Pick<Contact, 'state' | 'roomId'>> {
  const [mine] = await tx.query<Pick<Contact, 'state' | 'roomId'>>(readSide, both);
  const [theirs] = await tx.query<Pick<Contact, 'state'>>(readSide, both.toReversed());
  const pair = change({ mine: mine?.state ?? 'none', theirs: theirs?.state ?? 'none' });

  const [wasOpen, open] = [mine?.state === 'accepted', pair.mine === 'accepted'];
  const roomId = mine?.roomId ?? (open ? uuid() : null);
  if (roomId && !mine?.roomId) await tx.query(`INSERT INTO rooms (id, kind) VALUES ($1, 'direct')`, [roomId]);
  await tx.query(writePair, [...both, pair.mine, pair.theirs, roomId]);
  if (roomId && open !== wasOpen) await (open ? openRoomTo : closeRoomTo)(tx, roomId, both);
  for (const id of both) tx.notify('tm_api', `identity:${id}`);
  return { state: pair.mine, roomId: open ? roomId : null };
}
