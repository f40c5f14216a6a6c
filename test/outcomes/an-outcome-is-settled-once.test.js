// Each test holds a lock, so that the question ends at a chosen point of another transaction.
import { expect } from 'chai';
import pg from 'pg';
import { ask, byHand, textsOf } from '../support/by-hand.js';
import { useServer } from '../support/server.js';
import { refusal, until } from '../support/waiting.js';

describe('a question that ends in a race', () => {
  const server = useServer();
  let me, bot, room, holder, runtime, messageId, job;
  beforeEach(async () => {
    ({ me, bot, room } = await server.pair());
    runtime = await byHand(bot);
    ({ messageId } = await ask(me, bot, 'quick', { deadlineInMs: 20_000 }));
    job = await runtime.claim();
    holder = new pg.Client(server.databaseUrl);
    await holder.connect();
    await holder.query('BEGIN');
  });
  afterEach(() => holder.end());

  const stored = async () =>
    (await server.sql('SELECT state FROM questions WHERE message_id = $1', [messageId]))[0].state;

  const overtakers = [
    ['its deadline', 'expired', () => server.advanceClock(20_000)],
    [
      "the dispatcher's sweep",
      'expired',
      () => server.advanceClock(20_000).then(() => until(async () => (await stored()) === 'expired')),
    ],
    ['a cancel', 'cancelled', () => me.cancel(messageId)],
  ];
  for (const [cause, state, overtake] of overtakers) {
    it(`gets no reply from a finish that ${cause} overtakes`, async () => {
      await holder.query('SELECT FROM rooms WHERE id = $1 FOR NO KEY UPDATE', [room]);
      const finishing = runtime.finish(job, { reply: 'late' });
      await until(() => server.isBlockedOn('rooms'));
      await overtake();
      await holder.query('ROLLBACK');

      expect(await finishing).to.include({ state });
      expect(await me.status(messageId)).to.include({ state });
      expect(textsOf(await me.getHistory(room))).to.eql(['quick']);
    });
  }

  it('keeps an answer that overtakes a finish, whose reply follows it', async () => {
    await holder.query('SELECT FROM rooms WHERE id = $1 FOR NO KEY UPDATE', [room]);
    const finishing = runtime.finish(job, { reply: 'second' });
    await until(() => server.isBlockedOn('rooms'));
    await holder.query(
      `UPDATE questions SET state = 'answered', answer_id = $1, answer_parts = 1 WHERE message_id = $1`,
      [messageId],
    );
    await holder.query('COMMIT');
    expect(await finishing).to.include({ state: 'completed' });
    expect(await me.status(messageId)).to.include({ state: 'answered', replyMessageId: messageId });
    expect(textsOf(await me.getHistory(room))).to.eql(['quick', 'second']);
  });

  for (const [what, write] of [
    ['a finish', () => runtime.finish(job, { reply: 'late' })],
    ['a send', () => bot.send(room, 'late')],
  ]) {
    it(`gets nothing from ${what} whose room is closed while it waits for the lock`, async () => {
      await holder.query('SELECT FROM rooms WHERE id = $1 FOR NO KEY UPDATE', [room]);
      const refused = refusal(write(), 'room_not_found');
      await until(() => server.isBlockedOn('rooms'));
      await holder.query('UPDATE members SET open = false WHERE room_id = $1 AND identity_id = $2', [
        room,
        bot.id,
      ]);
      await holder.query('COMMIT');
      await refused;
      expect(await stored()).to.equal('open');
      expect(await server.sql('SELECT last_seq FROM rooms WHERE id = $1', [room])).to.eql([
        { last_seq: '1' },
      ]);
    });
  }

  it('is not called expired while an earlier end is still committing', async () => {
    await holder.query(
      `UPDATE questions SET state = 'cancelled', ended_at = tm_now() WHERE message_id = $1`,
      [messageId],
    );
    await server.advanceClock(20_000);
    let status;
    const reading = me.status(messageId).then((read) => (status = read));
    await until(async () => status || (await server.isBlockedOn('questions')));
    await holder.query('COMMIT');
    expect(await reading).to.include({ state: 'cancelled' });
  });
});

describe('a question that is scanned after its deadline', () => {
  const server = useServer();

  it('is expired, though the clock is set back in the middle of the scan', async () => {
    const { me, bot } = await server.pair();
    await byHand(bot);
    await Promise.all([server.stop('scanner'), server.stop('dispatcher')]);
    const { messageId } = await ask(me, bot, 'quick', { deadlineInMs: 600_000 });
    await server.advanceClock(3_600_000);
    const holder = new pg.Client(server.databaseUrl);
    await holder.connect();
    try {
      await holder.query('BEGIN; LOCK TABLE questions');
      await server.start('scanner');
      await until(() => server.isBlockedOn('scan_requests'));
      await server.setClock();
    } finally {
      await holder.end();
    }
    expect((await me.wait(messageId, { timeoutMs: 50_000 })).state).to.equal('expired');
  });
});
