// A search of a million messages, which the server has first indexed by itself; and what indexing costs a send.
import { setTimeout as sleep } from 'node:timers/promises';
import { interleaved, ratios, spread, timed, withServer } from '../measure.js';

const messages = Number(process.env.BENCH_MESSAGES ?? 1_000_000);
const sendsInRound = 500;

// Twelve words of a vocabulary of 50,000, in which the nth is about 1/n as common as the first.
const store = `
  WITH room AS (UPDATE rooms SET last_seq = $3::int WHERE id = $1)
  INSERT INTO messages (id, room_id, seq, sender_id, thread_id, created_at, text)
  SELECT id, $1, n, $2, id, now() - ($3::int - n) * interval '1 s',
    (SELECT string_agg('w' || floor(power(50000, random())), ' ') FROM generate_series(1, 12) WHERE n > 0)
      || CASE WHEN n = 7 THEN ' ECONNRESET' ELSE '' END
  FROM generate_series(1, $3::int) n,
    LATERAL (SELECT (lpad(to_hex(n), 12, '0') || '70008000' || left(md5(n::text), 12))::uuid AS id) made`;

async function searching(server) {
  const { me, bot, room } = await server.pair();
  const stranger = await server.pair();
  await stranger.me.send('Bot', 'w1');
  await server.sql(store, [room, bot.id, messages]);
  const indexingMs = await timed(async () => {
    const indexed = 'SELECT FROM search_cursors WHERE room_id = $1 AND seq = $2';
    while ((await server.sql(indexed, [room, messages])).length === 0) await sleep(500);
  });
  await server.sql('VACUUM ANALYZE search_entries');

  const search = (client, words, hits) => () =>
    timed(async () => {
      const found = await client.search(words);
      if (found.messages.length !== hits) throw new Error(`"${words}" found ${found.messages.length}.`);
    });
  const times = await interleaved(21, {
    'a word that is in one': search(me, 'econnreset', 1),
    'a word that is in half of them': search(me, 'w1', 20),
    'a word that is in 1 of 250': search(me, 'w275', 20),
    'a phrase of common words': search(me, '"w1 w2"', 20),
    "a word that is common in others' rooms": search(stranger.me, 'w1', 1),
  });
  const rarePhrase = await interleaved(5, { ms: search(me, `"${'w1 w2 '.repeat(5)}"`, 0) });
  const count = messages.toLocaleString('en');
  return [
    { name: `Indexing ${count} stored messages in the background`, value: indexingMs / 1000, unit: 's' },
    ...Object.entries(times).map(([name, ms]) => ({
      name: `A search of them for ${name}`,
      ...spread(ms),
      unit: 'ms',
      atMost: 100,
    })),
    {
      name: 'A search of them for a phrase that is in none, of the two commonest words',
      ...spread(rarePhrase.ms),
      unit: 'ms',
    },
  ];
}

/** With no dispatcher, only a search indexes, so that the time which that takes can be counted in or left out. */
async function sending(server) {
  const { me, room } = await server.pair();
  const text = 'Why does the build fail with ECONNRESET in use-messages.ts since Monday?';
  async function send() {
    for (let sent = 0; sent < sendsInRound; sent++) await me.send(room, text);
  }
  await server.stop('dispatcher');
  await send();
  const { plain, indexed } = await interleaved(9, {
    async plain() {
      const ms = await timed(send);
      await me.search('catch up');
      return ms;
    },
    indexed: () => timed(() => send().then(() => me.search('catch up'))),
  });
  return [
    { name: 'A send', ...spread(plain.map((ms) => ms / sendsInRound)), unit: 'ms' },
    { name: 'A send and its indexing, against the send alone', ...ratios(indexed, plain), atMost: 1.1 },
  ];
}

export async function measure() {
  return [...(await withServer(sending)), ...(await withServer(searching))];
}
