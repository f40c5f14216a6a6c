// Reads go by marks that triggers keep. These compare them with the truth, and race their writers.
import { expect } from 'chai';
import fc from 'fast-check';
import pg from 'pg';
import { v7 as uuid } from 'uuid';
import { limits } from '@terminal-message/sdk';
import { addContacts, addProjects } from '../speed/growth/bulk.js';
import { storeMessages } from '../support/backlog.js';
import { textsOf } from '../support/by-hand.js';
import { useServer } from '../support/server.js';
import { until } from '../support/waiting.js';

const unreadInTruth = `
  SELECT m.id FROM members mine JOIN messages m USING (room_id)
  WHERE mine.identity_id = $1 AND mine.open AND m.seq > mine.read_seq AND (m.sender_id <> $1 OR m.event IS NOT NULL)
  ORDER BY m.created_at, m.room_id, m.seq`;

const send = `
  WITH room AS (UPDATE rooms SET last_seq = last_seq + 1, last_at = date_trunc('milliseconds', tm_now()) WHERE id = $1 RETURNING *)
  INSERT INTO messages (id, room_id, seq, sender_id, thread_id, created_at, text)
  SELECT $3, id, last_seq, $2, $3, last_at, 'slow' FROM room`;

describe('a read that passes over most rooms', () => {
  const server = useServer();
  let me, bot, room, other;
  beforeEach(async () => {
    ({ me, bot, room } = await server.pair());
    other = new pg.Client(server.databaseUrl);
    await other.connect();
  });
  afterEach(() => other.end());

  async function beginSend(sender) {
    await other.query('BEGIN');
    await other.query(send, [room, sender.id, uuid()]);
  }

  it('gives the same inbox as reading every message, whatever has happened and however it is paged', async () => {
    const third = await server.identity('Third');
    const direct = await server.befriend(bot, third);
    const everyone = { members: [me.number, third.number] };
    const groups = [
      (await bot.rooms.create('One', everyone)).id,
      (await bot.rooms.create('Two', everyone)).id,
    ];
    const event = { kind: 'schedule' };
    const sources = [
      ...groups.flatMap((roomId) => [me, bot, third].map(({ id }) => ({ roomId, senderId: id }))),
      ...[me, bot].map(({ id }) => ({ roomId: room, senderId: id })),
      { roomId: direct, senderId: third.id },
      { roomId: me.id, senderId: me.id },
      { roomId: me.id, senderId: me.id, event },
    ];
    const inGroup = fc.constantFrom(...groups);
    const storing = fc
      .tuple(fc.array(fc.constantFrom(...sources), { minLength: 1, maxLength: 3 }), fc.constantFrom(1, 2, 9))
      .map(
        ([from, run]) =>
          () =>
            storeMessages(server, from.length * run, (n) => from[Math.floor(n / run)]),
      );
    const acking = fc
      .tuple(fc.constantFrom(room, me.id, ...groups), fc.nat(12))
      .map(([id, left]) => async () => {
        await me.ack(id, String(Math.max(0, (await me.rooms.get(id)).lastSeq - left)));
      });
    const rejoining = inGroup.map((roomId) => async () => {
      await bot.rooms.remove(roomId, me.number);
      await expectTrueInbox(3);
      await bot.send(roomId, 'While you were away');
      await bot.rooms.add(roomId, me.number);
    });
    async function expectTrueInbox(limit) {
      const ids = [];
      for (let after; after !== null;) {
        const page = await me.inbox({ limit, after });
        ids.push(...page.messages.map(({ messageId }) => messageId));
        after = page.next;
      }
      expect(ids).to.deep.equal((await server.sql(unreadInTruth, [me.id])).map(({ id }) => id));
    }
    const steps = fc.tuple(
      fc.oneof(storing, storing, acking, acking, acking, rejoining),
      fc.constantFrom(1, 2, 3, 20),
    );
    for (const [step, limit] of fc.sample(steps, { seed: 15, numRuns: 45 })) {
      await step();
      await expectTrueInbox(limit);
    }
  });

  it('keeps a message unread that was being sent during an acknowledgement', async () => {
    const { seq } = await bot.send(room, 'read');
    await beginSend(bot);
    const acknowledged = me.ack(room, seq);
    await until(() => server.isBlockedOn('rooms'));
    await other.query('COMMIT');
    await acknowledged;
    expect(textsOf(await me.inbox())).to.deep.equal(['slow']);
  });

  for (const [who, unread] of [
    ['bot', ['slow', 'elsewhere']],
    ['me', ['elsewhere']],
  ]) {
    it(`is right if release 0.1.0 acknowledges, with no lock, during a send by ${who}`, async () => {
      const group = await bot.rooms.create('Team', { members: [me.number] });
      await bot.send(room, 'read');
      // So that the send has no cause to write the member's row, even in the next second.
      await server.sql(
        `CREATE OR REPLACE FUNCTION tm_now() RETURNS timestamptz LANGUAGE sql AS $$SELECT '2040-01-01'::timestamptz$$`,
      );
      await bot.send(room, 'read too');
      await beginSend({ bot, me }[who]);
      await server.sql('UPDATE members SET read_seq = 2 WHERE room_id = $1 AND identity_id = $2', [
        room,
        me.id,
      ]);
      await other.query('COMMIT');
      await server.setClock('2040-01-02');
      await bot.send(group.id, 'elsewhere');
      await server.setClock();
      expect(textsOf(await me.inbox())).to.deep.equal(unread);
    });
  }

  it('tells of a change that was stamped long before its commit', async () => {
    const changes = (since) => me.connection.call('rooms.changes', { since });
    await beginSend(bot);
    const [{ stamped }] = (
      await other.query('SELECT max(changed_at) AS stamped FROM members WHERE room_id = $1', [room])
    ).rows;
    await until(() => Date.now() > stamped.getTime() + 1000);
    const { next } = await changes();
    await other.query('COMMIT');
    const { lastAt } = await me.rooms.get(room);
    expect((await changes(next)).rooms).to.deep.include({ id: room, lastSeq: '1', lastAt, readSeq: '0' });
  });

  it('says to list all rooms when many have changed, or the clock has been set back', async () => {
    const changes = (since) => me.connection.call('rooms.changes', { since });
    const { next } = await changes();
    expect((await changes('2999-01-01T00:00:00Z')).rooms).to.equal(null);
    await addContacts(server, me, limits.pageItems + 1);
    expect((await changes(next)).rooms).to.equal(null);
  });

  it("lists a group's projects for a member who joins later or at that moment, and for none who has left", async () => {
    const late = await server.identity('Late');
    await server.befriend(bot, late);
    const groups = [];
    for (const name of ['Before', 'Meanwhile']) {
      groups.push({ room: (await bot.rooms.create(name, { members: [me.number] })).id });
      await me.send(name, 'Build it');
    }
    await addProjects(server, bot, groups.slice(0, 1));
    await other.query('BEGIN');
    await addProjects({ sql: (text, values) => other.query(text, values) }, bot, groups.slice(1));
    for (const group of groups) await bot.rooms.add(group.room, late.number);
    await other.query('COMMIT');
    const roomsOf = async (client) =>
      (await client.projects.list()).map(({ conversationId }) => ({ room: conversationId }));
    expect(await roomsOf(late)).to.deep.equal(groups);
    await me.rooms.leave('Before');
    expect(await roomsOf(me)).to.deep.equal(groups.slice(1));
  });
});
