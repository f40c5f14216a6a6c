import { v7 as uuid } from 'uuid';
import { TmError } from '../../../shared/contract/errors.js';
import { limits } from '../../../shared/contract/limits.js';
import { isUuid } from '../../../shared/contract/references.js';
import type { Transaction } from '../../../shared/db/database.js';
import { lockRoom } from '../../../shared/rooms/lock.js';
import { type OpenRoom, contactRequired, resolveRoom } from '../../../shared/rooms/resolve.js';
import { type Operations, done } from '../call.js';
import type { Caller } from '../authenticate.js';
import { findIdentity } from '../identities/identities.js';
import { closeRoomTo, memberIdsOf, openRoomTo } from '../../../shared/rooms/membership.js';
import { readRoom } from './rooms.js';

const acceptedContact = (column: 'id' | 'number') => `
  SELECT id FROM identities i WHERE ${column} = $2
    AND (SELECT state FROM contacts WHERE identity_id = $1 AND other_id = i.id) = 'accepted'`;

export const groupOperations = {
  'rooms.create': ({ name, members }, { db, caller }) =>
    db.transaction(async (tx) => {
      const memberIds = new Set([caller.id]);
      for (const member of members) memberIds.add(await contactId(tx, caller, member));
      const roomId = uuid();
      await tx.query(`INSERT INTO rooms (id, kind, name, owner_id) VALUES ($1, 'group', $2, $3)`, [
        roomId,
        name,
        caller.id,
      ]);
      await openRoomTo(tx, roomId, [...memberIds]);
      return readRoom(tx, caller.id, roomId);
    }),

  'rooms.add': ({ room, identity }, { db, caller }) =>
    db.transaction(async (tx) => {
      const { id } = ownedBy(caller, await lockGroup(tx, caller, room));
      const memberId = await contactId(tx, caller, identity);
      if (new Set([...(await memberIdsOf(tx, id)), memberId]).size > limits.groupMembers) {
        throw new TmError(
          'group_limit',
          `A group has at most ${limits.groupMembers} members. Remove one first.`,
        );
      }
      await openRoomTo(tx, id, [memberId]);
      return readRoom(tx, caller.id, id);
    }),

  'rooms.remove': ({ room, identity }, { db, caller }) =>
    db.transaction(async (tx) => {
      const { id } = ownedBy(caller, await lockGroup(tx, caller, room));
      const member = await findIdentity(tx, identity);
      if (member.id === caller.id)
        throw new TmError('invalid_request', 'To leave a group yourself, run "tm rooms leave ROOM".');
      await closeRoomTo(tx, id, [member.id]);
      return readRoom(tx, caller.id, id);
    }),

  'rooms.leave': ({ room }, { db, caller }) =>
    db.transaction(async (tx) => {
      await leaveGroup(tx, await lockGroup(tx, caller, room), caller.id);
      return done;
    }),
} satisfies Partial<Operations>;

/** The group is locked already. */
export async function leaveGroup(
  tx: Transaction,
  { id, ownerId }: Pick<OpenRoom, 'id' | 'ownerId'>,
  memberId: string,
): Promise<void> {
  await closeRoomTo(tx, id, [memberId]);
  // Ids grow with time, so a group whose owner leaves passes to its oldest identity.
  if (ownerId === memberId)
    await tx.query('UPDATE rooms SET owner_id = $2 WHERE id = $1', [id, (await memberIdsOf(tx, id))[0]]);
}

async function lockGroup(tx: Transaction, caller: Caller, reference: string): Promise<OpenRoom> {
  const { id, kind } = await resolveRoom(tx, caller.id, reference);
  if (kind !== 'group')
    throw new TmError(
      'invalid_request',
      'That room is no group. A direct room is closed with "tm contacts remove NUMBER".',
    );
  await lockRoom(tx, id);
  // Its members and owner may have changed while the lock was waited for.
  return resolveRoom(tx, caller.id, id);
}

function ownedBy(caller: Caller, group: OpenRoom): OpenRoom {
  if (group.ownerId !== caller.id)
    throw new TmError('forbidden', "Only the group's owner adds and removes members.");
  return group;
}

async function contactId(tx: Transaction, caller: Caller, reference: string): Promise<string> {
  if (reference === caller.id || reference === caller.number) return caller.id;
  const statement = acceptedContact(isUuid(reference) ? 'id' : 'number');
  const [contact] = await tx.query<{ id: string }>(statement, [caller.id, reference]);
  if (!contact) throw contactRequired(reference);
  return contact.id;
}
