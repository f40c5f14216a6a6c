import type { Checked } from '../../../shared/contract/endpoints.js';
import { TmError, hasCode } from '../../../shared/contract/errors.js';
import { isUuid, looksLikeNumber, parseIdentityReference } from '../../../shared/contract/references.js';
import type { Found } from '../../../shared/contract/schemas/search.js';
import { readClock } from '../../../shared/db/clock.js';
import type { Database } from '../../../shared/db/database.js';
import { type StoredMessage, storedMessage, toMessage } from '../../../shared/messages/stored.js';
import { resolveRoom } from '../../../shared/rooms/resolve.js';
import { type Lag, behindIn, indexPage } from '../../../shared/search/indexing.js';
import { fold, termsOf } from '../../../shared/text/search-words.js';
import type { Call, Operations } from '../call.js';
import { findMessages } from './find.js';

const openRooms = `
  SELECT room_id, ${behindIn('m.room_id')} AS behind FROM members m
  WHERE identity_id = $1 AND open AND room_id = coalesce($2, room_id)`;

// Those who have left a room have still written in it.
const writersIn = `
  SELECT DISTINCT i.id, i.number, i.name FROM unnest($1::uuid[]) room
  CROSS JOIN LATERAL (SELECT identity_id FROM members WHERE room_id = room OFFSET 0) m
  CROSS JOIN LATERAL (SELECT * FROM identities WHERE id = m.identity_id OFFSET 0) i`;

const inOrder = `
  SELECT (SELECT ${storedMessage} FROM messages m WHERE m.id = wanted.id) AS message
  FROM unnest($1::uuid[]) WITH ORDINALITY wanted (id, place) ORDER BY place`;

export const searchOperations = {
  'messages.search': (input, call) => call.rates.searches.pass(call.caller.id, () => search(input, call)),
} satisfies Partial<Operations>;

async function search(input: Checked<'messages.search'>, { db, caller }: Call): Promise<Found> {
  const { words, room, from, after, limit } = input;
  const roomId = room === undefined ? undefined : (await resolveRoom(db, caller.id, room)).id;
  const terms = termsOf(words);
  if (terms.length === 0) return { messages: [], next: null };
  const rooms = await db.query<Lag>(openRooms, [caller.id, roomId]);
  const roomIds = rooms.map((open) => open.roomId);
  const senderIds = from === undefined ? undefined : await findSenders(db, roomIds, from);
  const isBehind = await catchUp(db, rooms);

  const ids = await findMessages(db, {
    readerId: caller.id,
    terms,
    roomIds,
    isOneRoom: roomId !== undefined,
    senderIds,
    since: await sinceOf(db, input),
    after,
    count: limit + 1,
  });
  const rows = await db.query<{ message: StoredMessage }>(inOrder, [ids.slice(0, limit)]);
  return {
    messages: rows.map(({ message }) => toMessage(message)),
    next: ids.length > limit ? (ids[limit - 1] as string) : null,
    ...(isBehind && { indexing: true }),
  };
}

/** So that what was sent a moment ago is found. A database that takes no writes can still be searched. */
function catchUp(db: Database, rooms: Lag[]): Promise<boolean> {
  const lags = rooms.filter(({ behind }) => behind > 0);
  return indexPage(db, lags).catch(
    (error: unknown) => hasCode(error, 'unavailable') || Promise.reject(error as Error),
  );
}

async function findSenders(db: Database, roomIds: string[], from: string): Promise<string[]> {
  const wanted = isUuid(from) || looksLikeNumber(from) ? parseIdentityReference(from) : fold(from);
  const writers = await db.query<{ id: string; number: string; name: string }>(writersIn, [roomIds]);
  const ids = writers
    .filter(({ id, number, name }) => [id, number, fold(name)].includes(wanted))
    .map(({ id }) => id);
  if (ids.length > 0) return ids;
  throw new TmError(
    'identity_not_found',
    `Nobody in those rooms is called "${from}". Give a name or a number as "tm history" shows it.`,
  );
}

async function sinceOf(
  db: Database,
  { since, withinMs }: Checked<'messages.search'>,
): Promise<Date | undefined> {
  const given = since === undefined ? undefined : new Date(since);
  if (withinMs === undefined) return given;
  return new Date(Math.max(given?.getTime() ?? 0, (await readClock(db)).getTime() - withinMs));
}
