import { v7 as uuid } from 'uuid';
import { Database } from '#dist/shared/db/database.js';
import { postMessages } from '#dist/shared/messages/post.js';
import { until } from './waiting.js';

export const runtimeName = 'assistant';

/** A person, and an agent whose runtime has eight slots and no worker yet. */
export async function pairWithRuntime(server, policy = {}) {
  const pair = await server.pair();
  const { id } = await pair.bot.connection.call('runtimes.register', {
    name: runtimeName,
    policy: { maxCallsPerHour: 10_000_000, concurrency: 8, ...policy },
  });
  return { ...pair, runtimeId: id };
}

/** Stores messages with the API's own code, a thousand to a commit. */
export async function storeMessages(server, count, draftOf) {
  const db = new Database({
    url: server.databaseUrl,
    name: 'backlog',
    poolSize: 1,
    preparedStatements: true,
  });
  for (let stored = 0; stored < count; stored += 1000) {
    const drafts = Array.from({ length: Math.min(1000, count - stored) }, (_, index) => {
      const id = uuid();
      return { id, text: `Question ${id}`, ...draftOf(stored + index) };
    });
    await db.transaction((tx) => postMessages(tx, drafts));
  }
  await db.close();
}

export function storeQuestions(server, { me, room }, count) {
  return storeMessages(server, count, () => ({ roomId: room, senderId: me.id, attention: 'question' }));
}

export function untilScanned(server) {
  return until(async () => (await server.sql('SELECT FROM scan_requests LIMIT 1')).length === 0, 300_000);
}

/** By table. It stops the services, since a connection reports what it has read by the time it has closed. */
export async function rowsRead(server) {
  for (const name of ['api', 'scanner', 'dispatcher']) await server.stop(name);
  const open = `SELECT FROM pg_stat_activity WHERE datname = current_database() AND application_name LIKE 'tm%'`;
  await until(async () => (await server.sql(open)).length === 0);
  const tables = await server.sql(
    'SELECT relname AS name, (seq_tup_read + idx_tup_fetch)::int AS count FROM pg_stat_user_tables',
  );
  return Object.fromEntries(tables.map(({ name, count }) => [name, count]));
}
