// What is no longer looked at all the time must still be right.
import { expect } from 'chai';
import { builtins } from '@terminal-message/sdk';
import { Database } from '#dist/shared/db/database.js';
import { Presence } from '#dist/services/api/signals/presence.js';
import { storeQuestions } from '../support/backlog.js';
import { ask, askMany, byHand } from '../support/by-hand.js';
import { useServer } from '../support/server.js';
import { refusal, until } from '../support/waiting.js';

describe('what costs nothing while it stands still', () => {
  const server = useServer();
  let me, bot, room;
  beforeEach(async () => ({ me, bot, room } = await server.pair()));
  afterEach(() => server.setClock());

  it('is still counted in the metrics: paused jobs, running ones and dead letters', async () => {
    const other = await server.identity('Other');
    await server.befriend(me, other);
    const runtimes = [await byHand(bot, { maxAttempts: 1 }), await byHand(other, { maxAttempts: 1 })];
    for (const agent of [bot, other]) await askMany(me, agent, 3);
    for (const runtime of runtimes) await runtime.fail(await runtime.claim());
    await runtimes[0].claim();
    await other.runtimes.pause('assistant');
    await until(
      async () =>
        (await server.sql('SELECT FROM runtimes WHERE id = $1 AND due_at IS NULL', [runtimes[1].id])).length,
    );
    const lines = (await (await fetch(`${server.url}/metrics`)).text()).split('\n');
    expect(lines).to.include.members(['tm_waiting_jobs 3', 'tm_running_jobs 1', 'tm_dead_letters 2']);
  });

  it("ends every question that a runtime from now passes over, in any number, and nobody else's", async () => {
    const asker = await server.identity('Asker');
    const pairs = [
      { me, room },
      { me: asker, room: await server.befriend(asker, bot) },
    ];
    for (const pair of pairs) await storeQuestions(server, pair, 130);
    const own = await ask(bot, me);
    await bot.runtimes.register({ name: 'assistant', from: 'now' });
    const later = await ask(me, bot);
    const open = () =>
      server.sql(`SELECT message_id FROM questions WHERE state = 'open' AND room_id = ANY($1)`, [
        pairs.map((pair) => pair.room),
      ]);
    await until(async () => (await server.sql('SELECT FROM question_reviews')).length === 0);
    expect((await open()).map((row) => row.message_id)).to.have.members([own.messageId, later.messageId]);
  });

  it("closes a socket when its token's time is up, or it was revoked with no notification", async () => {
    const [brief, revoked] = [await bot.tokens.create({ expiresInMs: 60_000 }), await bot.tokens.create()];
    const start = ({ token }) => server.worker(server.client(token), { handler: builtins.echo });
    const workers = [await start(brief), await start(revoked)];
    await server.sql('DELETE FROM tokens WHERE id = $1', [revoked.id]);
    await refusal(workers[1].done, 'unauthenticated');
    await server.advanceClock(60_000);
    await refusal(workers[0].done, 'unauthenticated');
  });

  it('counts a worker while its replica lives, not after, and again if that was only silent', async () => {
    const runtime = await byHand(bot);
    const db = new Database({ url: server.databaseUrl, name: 'test', poolSize: 2, preparedStatements: true });
    const [own, other] = [new Presence(db), new Presence(db)];
    const worker = { runtimeId: runtime.id, workerId: crypto.randomUUID() };
    async function workersAfter(seconds, ...renewing) {
      await server.advanceClock(seconds * 1000);
      for (const presence of renewing) await presence.renew();
      return (await runtime.inspect()).workers;
    }
    try {
      await own.renew();
      await own.arrive(worker);
      for (let round = 0; round < 4; round++) expect(await workersAfter(15, own, other)).to.equal(1);
      expect(await workersAfter(45, other)).to.equal(0);
      expect(await workersAfter(0, own)).to.equal(1);
      const back = { ...worker };
      await own.arrive(back);
      await own.leave(worker);
      expect(await workersAfter(0)).to.equal(1);
      await own.leave(back);
      expect(await workersAfter(0)).to.equal(0);
    } finally {
      await db.close();
    }
  });
});
