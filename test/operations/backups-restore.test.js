import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { fetchAll, samples } from '../files/samples.js';
import { query } from '../support/postgres.js';
import { uppercase, useSite } from './site.js';

describe('a backup of a running server', () => {
  const site = useSite();
  const text = 'İyi günler, \\. \t "all" of it\n😀';
  let file, tokens, answered, waiting, stats;

  before(async () => {
    file = join(site.home, "monday's backup.dump");
    const server = await site.serve(['--data-dir', join(site.home, 'first')]);
    const users = site.usersOf(server);
    const { me, bot } = await users.pair();
    await users.worker(bot, {
      handler: ({ files }) => ({ reply: text, files: files.map(({ path }) => path) }),
    });
    answered = await me.ask('Bot', 'before', { files: samples });
    await bot.runtimes.pause('assistant');
    waiting = await me.send('Bot', 'after', { kind: 'question' });
    stats = await bot.runtimes.stats('assistant');
    await me.search('indexed before the backup');
    tokens = [me.token, bot.token];
    expect(await site.run(['backup', file, '--data-dir', 'first'])).to.include({ code: 0 });
    bot.disconnect();
    await server.stop();
  });

  it('is private, and is not overwritten unasked', async () => {
    expect(statSync(file).mode & 0o777).to.equal(0o600);
    expect((await site.run(['backup', file, '--data-dir', 'first'])).stderr).to.include('--force');
  });

  it('restores tokens, answers, files and totals, and its waiting work is done once', async () => {
    expect(await site.run(['restore', file, '--data-dir', 'second'])).to.include({ code: 0 });
    const server = await site.serve(['--data-dir', join(site.home, 'second')]);
    const users = site.usersOf(server);
    const [me, bot] = tokens.map((token) => users.client(token));
    expect(await me.status(answered.messageId)).to.include({ state: 'answered', reply: text });
    expect(await fetchAll(me, answered.files)).to.eql(samples);
    expect((await me.search('calisma')).messages).to.have.lengthOf(2);
    expect(await bot.runtimes.stats('assistant')).to.deep.equal(stats);
    await bot.runtimes.resume('assistant');
    await users.worker(bot, uppercase);
    expect(await me.wait(waiting.messageId)).to.include({ reply: 'AFTER' });
    expect((await me.getHistory('Bot')).messages).to.have.lengthOf(4);
  });

  it('is not restored over data', async () => {
    const { code, stderr } = await site.run(['--json', 'restore', file, '--data-dir', 'first']);
    expect([code, JSON.parse(stderr).error.code]).to.deep.equal([1, 'database_not_empty']);
  });

  it('leaves the database empty when the file is cut short or is no backup', async () => {
    const database = await site.emptyDatabase();
    for (const content of [readFileSync(file).subarray(0, -2000), 'SELECT 1;']) {
      writeFileSync(join(site.home, 'bad.dump'), content);
      const { code, stderr } = await site.run(['restore', 'bad.dump'], { env: { DATABASE_URL: database } });
      expect(code).to.equal(1);
      expect(stderr).to.include('Cannot restore bad.dump');
      expect(await query(database, `SELECT FROM pg_tables WHERE schemaname IN ('public', 'pgboss')`)).to.be
        .empty;
    }
  });

  it('is refused for a folder with no data, which it does not create', async () => {
    expect((await site.run(['backup', 'none.dump', '--data-dir', 'mistyped'])).stderr).to.include('mistyped');
    expect(['none.dump', 'mistyped'].filter((name) => existsSync(join(site.home, name)))).to.be.empty;
  });
});
