// A plain queue keeps no conversation, so each peer is given the smallest table that can.
import pg from 'pg';
import { createDatabase } from '../../test/support/postgres.js';
import { answerTo } from '../workloads.js';

const table =
  'CREATE TABLE messages (id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, reply_to bigint UNIQUE, text text NOT NULL)';

/** Stores `$1` questions. */
export const insertQuestions = `
  INSERT INTO messages (text) SELECT 'Question ' || gen_random_uuid() FROM generate_series(1, $1) RETURNING id, text`;

/** The key on `reply_to` keeps a job that runs twice from answering twice. */
const insertReplies =
  'INSERT INTO messages (reply_to, text) SELECT * FROM unnest($1::bigint[], $2::text[]) ON CONFLICT DO NOTHING';

/** Enough for 32 handlers, so that none waits for a connection. */
export const poolSize = 34;

export async function withPeerDatabase(work) {
  const { url, drop } = await createDatabase();
  const pool = new pg.Pool({ connectionString: url, max: poolSize });
  pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
  async function answer(questions, tally) {
    tally.taken();
    const values = [questions.map(({ id }) => id), questions.map(({ text }) => answerTo(text))];
    await pool.query({ name: 'replies', text: insertReplies, values });
    tally.stored(questions.length);
  }
  try {
    await pool.query(table);
    return await work({ url, pool, answer, sql: async (text) => (await pool.query(text)).rows });
  } finally {
    await pool.end();
    await drop();
  }
}
