import { expect } from 'chai';
import { pairWithRuntime, rowsRead, storeQuestions, untilScanned } from '../support/backlog.js';
import { TestServer } from '../support/server.js';
import { until } from '../support/waiting.js';

describe('the rows that are read', () => {
  let server;
  beforeEach(async () => (server = await new TestServer().open()));
  afterEach(() => server.close());

  it('for a page of the inbox do not grow with the pages before it', async () => {
    // It would read them too, for the search index.
    await server.stop('dispatcher');
    const { me, bot, room } = await server.pair();
    const other = await server.identity('Other');
    const rooms = [
      { me, room },
      { me: other, room: await server.befriend(other, bot) },
    ];
    const [rounds, each] = [20, 100];
    for (let round = 0; round < rounds; round++)
      for (const pair of rooms) await storeQuestions(server, pair, each);
    const ids = new Set();
    for (let after; after !== null;) {
      const page = await bot.inbox({ limit: 70, after });
      for (const { messageId } of page.messages) ids.add(messageId);
      after = page.next;
    }
    expect(ids.size).to.equal(2 * rounds * each);
    expect((await rowsRead(server)).messages).to.be.within(ids.size, 5 * ids.size);
  });

  it("for a dispatcher's visit do not grow with the jobs that it has deferred", async () => {
    const [backlog, visits] = [2000, 10];
    await server.setClock('2031-03-10T10:00:00Z');
    const pair = await pairWithRuntime(server, { maxCallsPerSenderPerHour: 1 });
    const { bot, runtimeId } = pair;
    await storeQuestions(server, pair, backlog);
    await untilScanned(server);
    await bot.connection.call('jobs.claim', { runtimeId, waitMs: 30_000 });
    const isSettled = async () =>
      (await server.sql(`SELECT FROM runtimes WHERE due_at > tm_now() + interval '100 ms'`)).length > 0;
    await until(isSettled);
    const before = (await rowsRead(server)).jobs;
    for (const name of ['api', 'dispatcher']) await server.start(name);
    for (let visit = 0; visit < visits; visit++) {
      await server.sql('UPDATE runtimes SET due_at = tm_now()');
      await until(isSettled);
    }
    expect((await rowsRead(server)).jobs - before).to.be.below(backlog);
    expect(await server.sql('SELECT FROM jobs WHERE deferred')).to.have.length(backlog - 1);
  });
});
