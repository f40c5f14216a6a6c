import { TmError } from '../contract/errors.js';
import { limits } from '../contract/limits.js';
import type { Note, NoteWrite } from '../contract/schemas/notes.js';
import type { Transaction } from '../db/database.js';
import type { RuntimeRow } from './runtime-row.js';

export const noteColumns = 'key, text, version, source_message_ids::text[]';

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
  RETURNING ${noteColumns}`;

/** The caller holds the runtime's lock. */
export async function writeNote(
  { tx, runtime }: { tx: Transaction; runtime: RuntimeRow },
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

export function versionConflict(current: number, given: number): TmError {
  const state = current === 0 ? 'does not exist, so its version is 0' : `is at version ${current}`;
  return new TmError(
    'version_conflict',
    `The note ${state}, not ${given}. Read it again, and pass that version.`,
  );
}
