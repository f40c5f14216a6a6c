import { v7 as uuid } from 'uuid';
import { TmError } from '../../../shared/contract/errors.js';
import { limits } from '../../../shared/contract/limits.js';
import type { Reader } from '../../../shared/contract/schemas/readers.js';
import type { Queryable } from '../../../shared/db/database.js';
import { type Operations, done } from '../call.js';
import { lockIdentities } from '../identities/lock.js';
import { holdUntil } from '../signals/hold.js';
import { noteQuiet, quietSinceNow, readFeed } from './feed.js';

interface ReaderRow {
  id: string;
  name: string;
  createdAt: Date;
  fault: string | null;
  faultSince: Date | null;
}

/** A notification wakes the request, so this is only for one that was lost. */
const lookEveryMs = 10_000;

const columns = 'id, name, created_at, fault, fault_since';

const ofIdentity = `SELECT ${columns} FROM readers WHERE identity_id = $1 ORDER BY name`;

const create = `
  WITH places AS (
    INSERT INTO reader_places (reader_id, room_id, seq)
    SELECT $1, room_id, (SELECT last_seq FROM rooms WHERE id = room_id) FROM members WHERE identity_id = $2)
  INSERT INTO readers (id, identity_id, name, quiet_since) VALUES ($1, $2, $3, ${quietSinceNow}) RETURNING ${columns}`;

// A place past a room's end would hide messages that are yet to come.
const advance = `
  INSERT INTO reader_places AS place (reader_id, room_id, seq)
  SELECT reader.id, "conversationId", least(max(seq), (SELECT last_seq FROM rooms WHERE id = "conversationId"))
  FROM (SELECT id FROM readers WHERE id = $1 FOR KEY SHARE) reader, json_to_recordset($3) AS through ("conversationId" uuid, seq bigint)
  WHERE EXISTS (SELECT FROM members WHERE room_id = "conversationId" AND identity_id = $2 OFFSET 0)
  GROUP BY 1, 2 ORDER BY 2
  ON CONFLICT (reader_id, room_id) DO UPDATE SET seq = greatest(place.seq, excluded.seq)`;

const report = `
  UPDATE readers SET fault = $2, fault_since = CASE WHEN $2::text IS NOT NULL THEN coalesce(fault_since, tm_now()) END
  WHERE id = $1`;

export const readerOperations = {
  'readers.open': ({ name }, { db, caller }) =>
    db.transaction(async (tx) => {
      await lockIdentities(tx, caller.id);
      const readers = await tx.query<ReaderRow>(ofIdentity, [caller.id]);
      const known = readers.find((reader) => reader.name === name);
      if (known) return toReader(known);
      if (readers.length >= limits.readersPerIdentity)
        throw new TmError(
          'reader_limit',
          `An identity has at most ${limits.readersPerIdentity} readers. Remove one with "tm notify remove NAME".`,
        );
      const [made] = await tx.query<ReaderRow>(create, [uuid(), caller.id, name]);
      return toReader(made as ReaderRow);
    }),

  'readers.list': async (_, { db, caller }) =>
    (await db.query<ReaderRow>(ofIdentity, [caller.id])).map(toReader),

  async 'readers.read'({ name, limit, waitMs }, call) {
    const { db, caller } = call;
    const id = await findReader(db, caller.id, name);
    const entries = await holdUntil(call, {
      topics: [`identity:${caller.id}`],
      waitMs,
      lookEveryMs,
      look: () => readFeed(db, id, caller.id, limit),
      isNews: ({ length }) => length > 0,
    });
    if (entries.length === 0) await noteQuiet(db, id);
    return entries;
  },

  async 'readers.advance'({ name, through }, { db, caller }) {
    await db.query(advance, [await findReader(db, caller.id, name), caller.id, JSON.stringify(through)]);
    return done;
  },

  async 'readers.report'({ name, fault }, { db, caller }) {
    await db.query(report, [await findReader(db, caller.id, name), fault]);
    return done;
  },

  async 'readers.remove'({ name }, { db, caller }) {
    await db.query('DELETE FROM readers WHERE id = $1', [await findReader(db, caller.id, name)]);
    return done;
  },
} satisfies Partial<Operations>;

async function findReader(db: Queryable, identityId: string, name: string): Promise<string> {
  const [reader] = await db.query<{ id: string }>(
    'SELECT id FROM readers WHERE identity_id = $1 AND name = $2',
    [identityId, name],
  );
  if (reader) return reader.id;
  throw new TmError('reader_not_found', `You have no reader "${name}". "tm notify list" shows yours.`);
}

function toReader({ name, createdAt, fault, faultSince }: ReaderRow): Reader {
  return {
    name,
    createdAt: createdAt.toISOString(),
    fault: fault !== null && faultSince ? { text: fault, since: faultSince.toISOString() } : undefined,
  };
}
