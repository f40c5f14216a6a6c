import { TmError } from '../../../shared/contract/errors.js';
import { limits } from '../../../shared/contract/limits.js';
import type { Note, NoteWrite } from '../../../shared/contract/schemas/notes.js';
import type { RuntimeWork } from '../../../shared/jobs/runtime-work.js';
import { resolveRoom } from '../../../shared/rooms/resolve.js';
import { type Operations, done } from '../call.js';
import { findRuntimeId, withRuntime } from '../runtimes/find.js';

const columns = 'key, text, version, source_message_ids::text[]';

// A closed room's notes cannot be deleted, so they must not use up the limit.
const before = `
  SELECT coalesce((SELECT version FROM notes WHERE runtime_id = $1 AND room_id = $2 AND key = $3), 0) AS current,
    (SELECT count(*)::int FROM notes n WHERE runtime_id = $1
      AND (SELECT open FROM members WHERE room_id = n.room_id AND identity_id = $5)) AS held,
    ARRAY(SELECT source::text FROM unnest($4::uuid[]) source
      WHERE (SELECT room_id FROM messages WHERE id = source) IS DISTINCT FROM $2) AS foreign_sources`;

const upsert = `
  INSERT INTO notes (runtime_id, room_id, key, text, version, source_message_ids) VALUES ($1, $2, $3, $4, $5, $6)
  ON CONFLICT (runtime_id, room_id, key) DO UPDATE
    SET text = excluded.text, version = excluded.version, source_message_ids = excluded.source_message_ids
  RETURNING ${columns}`;

export const noteOperations = {
  async 'notes.list'({ runtime, room, after = '', limit }, call) {
    const runtimeId = await findRuntimeId(call, runtime);
    const { id: roomId } = await resolveRoom(call.db, call.caller.id, room);
    return call.db.query<Note>(
      `SELECT ${columns} FROM notes WHERE runtime_id = $1 AND room_id = $2 AND key > $3 ORDER BY key LIMIT $4`,
      [runtimeId, roomId, after, limit],
    );
  },

  'notes.write': ({ runtime, room, ...note }, call) =>
    withRuntime(call, runtime, async (work) =>
      writeNote(work, (await resolveRoom(work.tx, call.caller.id, room)).id, note),
    ),

  'notes.delete': ({ runtime, room, key, version }, call) =>
    withRuntime(call, runtime, async ({ tx, runtime: { id } }) => {
      const { id: roomId } = await resolveRoom(tx, call.caller.id, room);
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

export async function writeNote(
  { tx, runtime }: RuntimeWork,
  roomId: string,
  note: NoteWrite,
): Promise<Note> {
  const { key, text, version, sourceMessageIds } = note;
  type Before = { current: number; held: number; foreignSources: string[] };
  const [{ current, held, foreignSources }] = (await tx.query<Before>(before, [
    runtime.id,
    roomId,
    key,
    sourceMessageIds,
    runtime.agentId,
  ])) as [Before];
  if (foreignSources.length > 0)
    throw new TmError(
      'invalid_note_source',
      `A note's sources must be messages of its room, and ${foreignSources.join(', ')} is not.`,
    );
  if (version !== current) throw versionConflict(current, version);
  if (current === 0 && held >= limits.notesPerRuntime) {
    throw new TmError(
      'note_limit',
      `A runtime has at most ${limits.notesPerRuntime} notes. Update one, or remove one with "tm runtimes note-delete".`,
    );
  }
  return (
    await tx.query<Note>(upsert, [runtime.id, roomId, key, text, version + 1, sourceMessageIds])
  )[0] as Note;
}

function versionConflict(current: number, given: number): TmError {
  const state = current === 0 ? 'does not exist, so its version is 0' : `is at version ${current}`;
  return new TmError(
    'version_conflict',
    `The note ${state}, not ${given}. Read it again, and pass that version.`,
  );
}
