import type { Database } from '../../shared/db/database.js';
import { type Lag, behindIn, indexPage } from '../../shared/search/indexing.js';

const roomsAtOnce = 500;
const mostRests = 24;
const beforeAll = '00000000-0000-0000-0000-000000000000';

const nextRooms = `
  SELECT id AS room_id, ${behindIn('page.id')} AS behind
  FROM (SELECT id FROM rooms WHERE id > $1 ORDER BY id LIMIT ${roomsAtOnce}) page`;

/**
 * A loop's step that goes round all rooms, so that a search finds little left to index. It rests for as
 * long as it has worked, since an old database's backlog must not take the server over. While it finds
 * nothing it rests ever longer, so that idle rooms cost next to nothing.
 */
export function indexRooms(db: Database, restMs: number): () => Promise<number> {
  let after = beforeAll;
  let rests = 1;
  return async () => {
    const began = performance.now();
    const rooms = await db.query<Lag>(nextRooms, [after]);
    const lags = rooms.filter(({ behind }) => behind > 0);
    rests = lags.length > 0 ? 1 : Math.min(2 * rests, mostRests);
    if (await indexPage(db, lags)) return performance.now() - began;
    after = rooms[roomsAtOnce - 1]?.roomId ?? beforeAll;
    return lags.length > 0 && after !== beforeAll ? performance.now() - began : rests * restMs;
  };
}
