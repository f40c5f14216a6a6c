import { TmError } from '../contract/errors.js';
import { isUuid, looksLikeNumber } from '../contract/references.js';
import type { Queryable } from '../db/database.js';

export interface OpenRoom {
  id: string;
  kind: 'direct' | 'group' | 'own';
  ownerId: string | null;
}

/** The caller's open rooms that `candidates` yields as `room_id`. */
const among = (candidates: string) => `
  SELECT r.id, r.kind, r.owner_id FROM (${candidates}) c
  CROSS JOIN LATERAL (SELECT * FROM rooms WHERE id = c.room_id OFFSET 0) r
  WHERE (SELECT open FROM members WHERE room_id = c.room_id AND identity_id = $1)`;

// An identity's own room has the identity's id.
const byId = among(`
  SELECT $2::uuid AS room_id UNION ALL SELECT room_id FROM contacts WHERE identity_id = $1 AND other_id = $2`);

const byNumber = among(`
  SELECT CASE WHEN i.id = $1 THEN i.id ELSE (SELECT room_id FROM contacts WHERE identity_id = $1 AND other_id = i.id) END AS room_id
  FROM identities i WHERE i.number = $2`);

const byName = among(`
  SELECT room_id FROM members WHERE identity_id = $1 AND group_name = lower($2)
  UNION ALL SELECT room_id FROM contacts WHERE identity_id = $1 AND other_name = lower($2)`);

/** The room that a checked reference names. One that is closed to the identity is like one that does not exist. */
export async function resolveRoom(db: Queryable, identityId: string, reference: string): Promise<OpenRoom> {
  const statement = isUuid(reference) ? byId : looksLikeNumber(reference) ? byNumber : byName;
  const [room, ...others] = await db.query<OpenRoom>(statement, [identityId, reference]);
  if (!room) throw roomNotFound();
  if (others.length > 0) {
    throw new TmError(
      'ambiguous_room',
      `Several of your rooms are named "${reference}". Give a number or an id from "tm rooms list".`,
    );
  }
  return room;
}

/** As `resolveRoom`, but a send to an identity that is no contact says so, whether or not it exists. */
export async function resolveRecipient(
  db: Queryable,
  senderId: string,
  reference: string,
): Promise<OpenRoom> {
  try {
    return await resolveRoom(db, senderId, reference);
  } catch (error) {
    if (!(error instanceof TmError) || error.code !== 'room_not_found') throw error;
    const namesIdentity = isUuid(reference)
      ? (await db.query('SELECT FROM identities WHERE id = $1', [reference])).length > 0
      : looksLikeNumber(reference);
    throw namesIdentity ? contactRequired(reference) : error;
  }
}

/** As `resolveRecipient`, for a question: in the asker's own room nobody could answer it. */
export async function resolveAddressee(db: Queryable, askerId: string, reference: string): Promise<OpenRoom> {
  const room = await resolveRecipient(db, askerId, reference);
  if (room.kind === 'own')
    throw new TmError('invalid_request', `${reference} is you. Ask a contact or a group.`);
  return room;
}

export function roomNotFound(): TmError {
  return new TmError('room_not_found', 'No such room is open to you. "tm rooms list" shows those that are.');
}

export function contactRequired(reference: string): TmError {
  return new TmError(
    'contact_required',
    `${reference} is not your contact. Run "tm contacts request ${reference}", and have them accept.`,
  );
}
