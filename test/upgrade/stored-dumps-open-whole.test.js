import { readFileSync, readdirSync } from 'node:fs';
import { expect } from 'chai';
import { query } from '../support/postgres.js';
import { TestServer } from '../support/server.js';
import { until } from '../support/waiting.js';
import { readAsUsers, tokenOf } from './reading.js';

const folder = new URL('dumps/', import.meta.url);
const read = (file) => readFileSync(new URL(file, folder), 'utf8');
const versions = readdirSync(folder)
  .flatMap((file) => /^\d+(?=\.sql$)/.exec(file) ?? [])
  .sort();

async function countRows(server) {
  const counts = {};
  for (const { name } of await server.sql(
    `SELECT tablename AS name FROM pg_tables WHERE schemaname = 'public'`,
  ))
    counts[name] = (await server.sql(`SELECT FROM ${name}`)).length;
  return counts;
}

/** The value without the fields that have been added since `model` was stored. */
function shapedLike(model, value) {
  if (typeof model !== 'object' || typeof value !== 'object' || !model || !value) return value;
  if (Array.isArray(value)) return value.map((item, index) => shapedLike(model[index], item));
  return Object.fromEntries(Object.keys(model).map((key) => [key, shapedLike(model[key], value[key])]));
}

it('there is a stored dump', () => expect(versions).to.not.be.empty);

for (const version of versions) {
  describe(`the stored dump of schema ${version}`, () => {
    const { time, seen } = JSON.parse(read(`${version}.json`));
    const server = new TestServer();
    let stored;

    before(async () => {
      await server.open([]);
      await query(server.databaseUrl, read(`${version}.sql`));
      stored = await countRows(server);
      await server.start('api');
      await server.setClock(time);
    });
    after(() => server.close());

    if (version === versions.at(-1)) {
      it("has a row in each of today's tables; if not, extend make-dump.js and run it", async () => {
        expect(Object.keys(await countRows(server)).filter((table) => !stored[table])).to.deep.equal([]);
      });
    }

    it('reads the same as when it was made', async () => {
      const now = shapedLike(seen, JSON.parse(JSON.stringify(await readAsUsers(server))));
      expect(JSON.stringify(now, null, 1)).to.equal(JSON.stringify(seen, null, 1));
    });

    it('finishes its unfinished work, and repeats nothing', async () => {
      const [me, bot] = ['Me', 'Bot'].map((name) => server.client(tokenOf(name)));
      const idOf = (text) => seen.messages.find(({ payload }) => payload.text === text).messageId;
      await server.advanceClock(60_000);
      await Promise.all([server.start('scanner'), server.start('dispatcher')]);
      await me.send('Bot', 'Yes', { replyTo: idOf('What do you say?') });
      const handled = [];
      await server.worker(bot, {
        handler({ message, answers, state }) {
          handled.push(answers ? `${answers[0].reply} ${state.kept}` : message.payload.text);
          return { reply: 'Done' };
        },
      });
      // The policy allows one attempt, and this job's has lapsed.
      expect(await me.wait(idOf('running'))).to.include({ state: 'failed' });
      await until(async () => (await server.sql(`SELECT FROM questions WHERE state = 'open'`)).length === 0);
      expect(handled).to.have.members(['queued', 'unscanned', 'Yes true']);
    });

    it('has its messages indexed in the background, and then found', async () => {
      await server.start('dispatcher');
      const behind =
        'SELECT FROM rooms r LEFT JOIN search_cursors c ON c.room_id = r.id WHERE last_seq > coalesce(seq, 0)';
      await until(async () => (await server.sql(behind)).length === 0);
      const { messages } = await server.client(tokenOf('Me')).search('GUNAYDIN');
      expect(messages.map(({ payload }) => payload.text)).to.eql(['Günaydın 😀']);
    });
  });
}
