import { NIL, v7 as uuid } from 'uuid';
import { TmError } from '../../../shared/contract/errors.js';
import type { Contact } from '../../../shared/contract/schemas/identities.js';
import type { Operations } from '../call.js';
import { closeRoomTo, openRoomTo } from '../../../shared/rooms/membership.js';
import { afterAction } from './contact-rules.js';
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
  'contacts.list': ({ after = NIL, limit }, { db, caller }) =>
    db.query<Contact>(list, [caller.id, after, limit]),

  'contacts.change': ({ identity, action }, { db, caller }) =>
    db.transaction(async (tx) => {
      const other = await findIdentity(tx, identity);
      if (other.id === caller.id)
        throw new TmError('invalid_request', `${other.number} is your own number. Give the other one's.`);
      const both = [caller.id, other.id];
      await lockIdentities(tx, ...both);
      const [mine] = await tx.query<Pick<Contact, 'state' | 'roomId'>>(readSide, both);
      const [theirs] = await tx.query<Pick<Contact, 'state'>>(readSide, both.toReversed());
      const pair = afterAction(
        action,
        { mine: mine?.state ?? 'none', theirs: theirs?.state ?? 'none' },
        other.number,
      );

      const [wasOpen, open] = [mine?.state === 'accepted', pair.mine === 'accepted'];
      const roomId = mine?.roomId ?? (open ? uuid() : null);
      if (roomId && !mine?.roomId)
        await tx.query(`INSERT INTO rooms (id, kind) VALUES ($1, 'direct')`, [roomId]);
      await tx.query(writePair, [...both, pair.mine, pair.theirs, roomId]);
      if (roomId && open !== wasOpen) await (open ? openRoomTo : closeRoomTo)(tx, roomId, both);
      for (const id of both) tx.notify('tm_api', `identity:${id}`);
      return { ...other, state: pair.mine, roomId: open ? roomId : null };
    }),
} satisfies Partial<Operations>;
