import { NIL } from 'uuid';
import type { Room } from '../../../shared/contract/schemas/rooms.js';
import type { Queryable } from '../../../shared/db/database.js';
import { resolveRoom, roomNotFound } from '../../../shared/rooms/resolve.js';
import type { Operations } from '../call.js';

const openRooms = `
  SELECT r.id, r.kind, r.name, r.owner_id, r.last_seq, r.last_at, r.erasures, mine.read_seq,
    ARRAY(SELECT json_build_object('id', i.id, 'number', i.number, 'name', i.name, 'kind', i.kind)
      FROM members m JOIN identities i ON i.id = m.identity_id WHERE m.room_id = r.id AND m.open ORDER BY i.id) AS members
  FROM members mine JOIN rooms r ON r.id = mine.room_id WHERE mine.identity_id = $1 AND mine.open`;

type RoomRow = Omit<Room, 'name' | 'lastAt' | 'erasures'> & {
  name: string | null;
  lastAt: Date;
  erasures: number | null;
};

export const roomOperations = {
  async 'rooms.list'({ after = NIL, limit }, { db, caller }) {
    const rows = await db.query<RoomRow>(
      `${openRooms} AND mine.room_id > $2 ORDER BY mine.room_id LIMIT $3`,
      [caller.id, after, limit],
    );
    return rows.map((row) => named(row, caller.id));
  },

  'rooms.get': async ({ room }, { db, caller }) =>
    readRoom(db, caller.id, (await resolveRoom(db, caller.id, room)).id),
} satisfies Partial<Operations>;

export async function readRoom(db: Queryable, identityId: string, roomId: string): Promise<Room> {
  const [row] = await db.query<RoomRow>(`${openRooms} AND mine.room_id = $2`, [identityId, roomId]);
  if (!row) throw roomNotFound();
  return named(row, identityId);
}

function named({ erasures, ...row }: RoomRow, identityId: string): Room {
  const namesake = row.members.find(({ id }) => id !== identityId) ?? row.members[0];
  return {
    ...row,
    name: row.name ?? namesake?.name ?? '',
    lastAt: row.lastAt.toISOString(),
    ...(erasures && { erasures }),
  };
}
