import { TmError } from '../../../shared/contract/errors.js';
import type { Note } from '../../../shared/contract/schemas/notes.js';
import { resolveRoom } from '../../../shared/rooms/resolve.js';
import { noteColumns, versionConflict, writeNote } from '../../../shared/runtimes/notes.js';
import { type Operations, done } from '../call.js';
import { findRuntime, withRuntime } from '../runtimes/find.js';

export const noteOperations = {
  async 'notes.list'({ runtime, room, after = '', limit }, call) {
    const { id: runtimeId, agentId } = await findRuntime(call, runtime);
    const { id: roomId } = await resolveRoom(call.db, agentId, room);
    return call.db.query<Note>(
      `SELECT ${noteColumns} FROM notes WHERE runtime_id = $1 AND room_id = $2 AND key > $3 ORDER BY key LIMIT $4`,
      [runtimeId, roomId, after, limit],
    );
  },

  'notes.write': ({ runtime, room, ...note }, call) =>
    withRuntime(call, runtime, async (work) =>
      writeNote(work, (await resolveRoom(work.tx, work.runtime.agentId, room)).id, note),
    ),

  'notes.delete': ({ runtime, room, key, version }, call) =>
    withRuntime(call, runtime, async ({ tx, runtime: { id, agentId } }) => {
      const { id: roomId } = await resolveRoom(tx, agentId, room);
      const [deleted] = await tx.query<{ version: number }>(
        'DELETE FROM notes WHERE runtime_id = $1 AND room_id = $2 AND key = $3 RETURNING version',
        [id, roomId, key],
      );
      if (!deleted)
        throw new TmError(
          'note_not_found',
          'There is no note with that key. "tm runtimes notes RUNTIME ROOM" lists them.',
        );
      if (deleted.version !== version) throw versionConflict(deleted.version, version);
      return done;
    }),
} satisfies Partial<Operations>;
