import { hasCode } from '../../shared/contract/errors.js';
import type { RoomPosition } from '../../shared/contract/schemas/rooms.js';
import type { Connection } from '../connection/connection.js';

/** Changes are found by their time, so this covers a clock that was set back between two looks. */
const listAllEveryMs = 300_000;

type Call = Parameters<Connection['call']>[2];

/** Returns a function that gives every room at first, and then at least those that have changed since its last call. */
export function followRooms(connection: Connection): (call: Call) => Promise<RoomPosition[]> {
  let since: string | undefined;
  let listedAt = -Infinity;
  return async (call) => {
    if (performance.now() - listedAt > listAllEveryMs) since = undefined;
    const changes = await connection.call('rooms.changes', { since }, call).catch((error: unknown) => {
      // Release 0.1.0 has no such route.
      if (hasCode(error, 'route_not_found')) return undefined;
      throw error;
    });
    const rooms =
      changes?.rooms ?? (await connection.all((paging) => connection.call('rooms.list', paging, call)));
    if (!changes?.rooms) listedAt = performance.now();
    since = changes?.next;
    return rooms;
  };
}
