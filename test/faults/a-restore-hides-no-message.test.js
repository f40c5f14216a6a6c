import { join } from 'node:path';
import { expect } from 'chai';
import { backUp, restore } from '#dist/shared/backup/backup.js';
import { useCli } from '../support/cli.js';
import { see, untilLive, useBrowser } from '../support/browser.js';
import { TestServer } from '../support/server.js';

describe('whoever follows a room while a backup is restored', () => {
  const cli = useCli();
  let server, me, bot, room, file;
  const target = () => ({ url: server.databaseUrl, timeoutMs: 10_000, stallMs: 60_000 });

  async function send(sender, texts, to = room) {
    for (const text of texts) await sender.send(to, text);
  }

  beforeEach(async () => {
    server = await new TestServer().open(['api']);
    ({ me, bot, room } = await server.pair());
    await send(bot, ['kept']);
    file = join(cli.home, 'tm.dump');
  });
  afterEach(() => server.close());

  /** `meanwhile` runs on the restored data, before the server is back at its address. */
  async function restoreAnd(meanwhile) {
    const address = server.url;
    await server.stop('api');
    await server.sql('DROP SCHEMA public, pgboss CASCADE; CREATE SCHEMA public');
    await restore(target(), file);
    const elsewhere = await server.start('api', { port: 0 });
    await meanwhile(server.client(bot.token, elsewhere.url));
    await server.stop('api');
    server.url = address;
    await server.start('api');
  }

  it('by tm watch gets a warning and every new message, whether the room ends before, at or past its place', async () => {
    const counts = { before: 1, at: 3, past: 5, untouched: 0 };
    const groups = {};
    for (const name of Object.keys(counts))
      groups[name] = (await bot.rooms.create(name, { members: [me.number] })).id;
    await send(bot, ['kept'], groups.past);
    await backUp(target(), file);
    // One place is taken at the start, and the others by reading.
    await send(bot, ['lost', 'lost', 'lost'], groups.at);
    const watch = await cli.ready([...cli.profile('me', me), 'watch']);
    for (const name of ['before', 'past']) await send(bot, ['lost', 'lost', 'lost'], groups[name]);
    await watch.events.seen('message', 6);

    const fresh = (name) => Array.from({ length: counts[name] }, (_, index) => `${name} ${index}`);
    await restoreAnd(async (sender) => {
      for (const name of Object.keys(counts)) await send(sender, fresh(name), groups[name]);
    });
    await watch.events.seen('message', 15);
    await send(bot, ['last'], groups.untouched);
    await watch.events.seen('message', 16);
    const { stderr } = await watch.stop();

    const printed = watch.events
      .named('message')
      .slice(6)
      .map(({ message }) => message);
    const textsIn = (name) =>
      printed
        .filter(({ conversationId }) => conversationId === groups[name])
        .map(({ payload }) => payload.text);
    for (const name of ['before', 'at', 'past']) {
      expect(textsIn(name)).to.deep.equal(fresh(name));
      expect(stderr.split(groups[name])).to.have.length(2);
    }
    expect(textsIn('untouched')).to.deep.equal(['last']);
    expect(
      stderr
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line).warning),
    ).to.have.length(3);
  });

  describe('in the console', () => {
    const browser = useBrowser();

    it('sees the room as it now is', async () => {
      const page = await browser.signIn(me);
      const log = page.getByRole('log');
      await see(log, 'kept');
      await backUp(target(), file);
      await send(bot, ['lost one', 'lost two']);
      await see(log, 'lost two');
      await restoreAnd((sender) => send(sender, ['fresh']));
      await untilLive(page);
      await see(log, 'fresh');
      expect(await log.innerText())
        .to.include('kept')
        .and.not.include('lost');
    });
  });
});
