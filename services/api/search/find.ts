// The two ways to a search's page. A common word fills it from the latest messages, and for any other
// the index of words is quick. The planner's statistics cannot be trusted to tell which a word is.
import type { Database } from '../../../shared/db/database.js';

/** A word that does not fill a page from so many is in few enough messages to sort them all. */
const latestLookedAt = 4000;
/** Further ones would slow the index more than they narrow it. They are still tested on each entry. */
const mostLexemes = { words: 16, choices: 100 };

export interface Search {
  readerId: string;
  terms: string[][];
  /** The rooms to look in. Access to each is still tested, by the statement that reads it. */
  roomIds: string[];
  isOneRoom: boolean;
  senderIds?: string[];
  since?: Date;
  after?: string;
  count: number;
}

const newestFirst = 'ORDER BY created_at DESC, seq DESC, message_id DESC';

const inRange = `created_at >= coalesce($5::timestamptz, '-infinity') AND (created_at, seq, message_id) < (
  coalesce((SELECT created_at FROM messages WHERE id = $6), 'infinity'), (SELECT seq FROM messages WHERE id = $6), $6)`;

const matches = `CASE WHEN words LIKE ALL($2) AND room_id = coalesce($3, room_id) AND coalesce(sender_id = ANY($4), true)
  THEN (SELECT open FROM members WHERE room_id = e.room_id AND identity_id = $1) END`;

const amongLatest = `
  SELECT message_id FROM (SELECT * FROM search_entries WHERE ${inRange} ${newestFirst} LIMIT ${latestLookedAt}) e
  WHERE ${matches} ${newestFirst} LIMIT $7`;

// Sorted before access is tested, so that it is tested for only a page's worth.
const byWords = `
  SELECT message_id FROM (
    SELECT * FROM (SELECT * FROM search_entries WHERE search_lexemes(room_id, sender_id, words) @@ $8::tsquery OFFSET 0) hit
    WHERE words LIKE ALL($2) AND ${inRange} ${newestFirst} OFFSET 0) e
  WHERE ${matches} ${newestFirst} LIMIT $7`;

// With less memory, many hits would be kept only by their pages, and every entry there be parsed again.
const onlyByIndex = `SELECT set_config('enable_seqscan', 'off', true), set_config('jit', 'off', true),
  set_config('max_parallel_workers_per_gather', '0', true), set_config('work_mem', '32MB', true)`;

/** The ids of the first messages that match, newest first. */
export async function findMessages(db: Database, search: Search): Promise<string[]> {
  const { readerId, terms, roomIds, isOneRoom, senderIds, since, after, count } = search;
  // A word holds only letters, digits and pictures, so none is a wildcard or needs an escape.
  const patterns = [...new Set(terms.map((term) => `% ${term.join(' ')} %`))];
  const values = [readerId, patterns, isOneRoom ? roomIds[0] : null, senderIds, since, after, count];
  type Row = { messageId: string };
  let rows = await db.query<Row>(amongLatest, values);
  if (rows.length < count)
    [, rows] = await db.transaction((tx) =>
      Promise.all([
        tx.queryByCost(onlyByIndex),
        tx.queryByCost<Row>(byWords, [...values, toTsquery(search)]),
      ]),
    );
  return rows.map(({ messageId }) => messageId);
}

function toTsquery({ terms, roomIds, senderIds = [] }: Search): string {
  const longest = [...new Set(terms.flat())].sort((one, other) => other.length - one.length);
  const anyOf = (sign: string, ids: string[]) =>
    ids.length > 0 && ids.length <= mostLexemes.choices
      ? `(${ids.map((id) => `'${sign}${id}'`).join(' | ')})`
      : [];
  const words = longest.slice(0, mostLexemes.words).map((word) => `'${word}'`);
  return [words, anyOf('#', roomIds), anyOf('@', senderIds)].flat().join(' & ');
}
