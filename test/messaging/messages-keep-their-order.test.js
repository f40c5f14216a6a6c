import { expect } from 'chai';
import * as fc from 'fast-check';
import request from 'supertest';
import { builtins } from '@terminal-message/sdk';
import { textsOf } from '../support/by-hand.js';
import { useServer } from '../support/server.js';
import { refusal } from '../support/waiting.js';

describe('messages', () => {
  const server = useServer();
  let me, bot, room;
  beforeEach(async () => ({ me, bot, room } = await server.pair()));

  it('come back byte for byte', async () => {
    const texts = [
      ' \n',
      '\uFEFFbom',
      "'); DROP TABLE messages; --",
      '\\u0000 "$1" {a,b}',
      'e\u0301 👩‍👩‍👧 \u2028\r\n',
      '\u001b[31m',
      'ğ'.repeat(8000),
      'null',
    ];
    for (const text of texts) {
      const sent = await me.send(bot.number, text);
      expect(await bot.getMessage(room, sent.messageId)).to.eql(sent);
    }
    expect(textsOf(await bot.getHistory(room))).to.eql(texts);
  });

  it('are refused when they cannot be stored, and leave no gap', async () => {
    for (const text of ['', 'a\0b', 'a\ud800', 'ğ'.repeat(8000) + 'a'])
      await refusal(me.send(bot.number, text), 'invalid_text');
    await refusal(me.send('1234567890', 'hi'), 'invalid_number');
    await refusal(me.send(bot.number, 'hi', { deadline: '2030-01-01T00:00:00Z' }), 'invalid_request');
    await refusal(
      me.send(bot.number, 'hi', { kind: 'question', deadline: '2030-01-01T00:00:00+03:00' }),
      'invalid_request',
    );
    await refusal(me.send(bot.number, 'hi', { kind: 'response' }), 'invalid_request');
    await refusal(me.send(me.number, 'hi', { kind: 'question' }), 'invalid_request');
    await refusal(
      me.send(bot.number, 'hi', { replyTo: (await me.send(me.number, 'elsewhere')).messageId }),
      'message_not_found',
    );
    expect(await me.send(bot.number, 'hi')).to.include({ seq: '1' });
  });

  it('keep a seq that a JavaScript number would round', async () => {
    await server.sql('UPDATE rooms SET last_seq = 9007199254740992 WHERE id = $1', [room]);
    await server.worker(bot, { handler: builtins.echo });
    const { messageId } = await me.ask(bot.number, 'big');
    const page = await me.getThread(room, messageId, { limit: 1 });
    expect([page.messages[0].seq, page.next]).to.eql(['9007199254740993', '9007199254740993']);
    expect((await me.getThread(room, messageId, { after: page.next })).messages[0].seq).to.equal(
      '9007199254740994',
    );
    expect(await bot.ack(room, page.next)).to.include({ readSeq: '9007199254740993' });
  });

  it('with one key are stored once for each sender', async () => {
    const send = (from, to, text, options) =>
      from.send(to.number, text, { key: 'k', kind: 'question', deadlineInMs: 60_000, ...options });
    const [first, ...repeats] = await Promise.all([1, 2, 3, 4].map(() => send(me, bot, 'once')));
    for (const repeat of repeats) expect(repeat).to.eql(first);
    await refusal(send(me, bot, 'other text'), 'idempotency_conflict');
    await refusal(send(me, bot, 'once', { deadlineInMs: 1 }), 'idempotency_conflict');
    expect(await send(bot, me, 'once')).to.include({ seq: '2' });
  });

  it('are paged forwards, and from the end', async () => {
    for (const text of 'abcde') await me.send(bot.number, text);
    const pageOf = async (paging) =>
      [await me.getHistory(room, paging)].map((page) => [textsOf(page).join(''), page.next])[0];
    expect(await pageOf({ limit: 2 })).to.eql(['ab', '2']);
    expect(await pageOf({ limit: 3, after: '2' })).to.eql(['cde', null]);
    expect(await pageOf({ limit: 2, tail: true })).to.eql(['de', null]);
    expect(await pageOf({ limit: 2, tail: true, before: '4' })).to.eql(['bc', null]);
  });

  it('of a thread each come once, in pages that fit the byte budget and are as full as they can be', async () => {
    const text = fc.string({
      unit: fc.constantFrom('a', 'ğ', '😀', '"', '\n', '\u0001'),
      minLength: 1,
      maxLength: 120,
      size: 'max',
    });
    const threads = [[], [], []];
    const sends = fc.sample(fc.tuple(fc.nat(2), fc.nat(), text), { seed: 5, numRuns: 90 });
    for (const [index, [topic, parent, words]] of sends.entries()) {
      const thread = threads[topic];
      thread.push(
        await [me, bot][index % 2].send(room, words, { replyTo: thread[parent % thread.length]?.messageId }),
      );
    }
    const paging = fc.record({
      topic: fc.nat(2),
      named: fc.nat(),
      limit: fc.integer({ min: 1, max: 12 }),
      maxBytes: fc.integer({ min: 1200, max: 5000 }),
    });
    const whole = fc.asyncProperty(paging, async ({ topic, named, limit, maxBytes }) => {
      const thread = threads[topic];
      const read = [];
      for (let after = '0'; after !== null;) {
        const { text: raw, body } = await request(server.url)
          .get(`/v1/rooms/${room}/messages/${thread[named % thread.length].messageId}/thread`)
          .query({ after, limit, maxBytes })
          .auth(me.token, { type: 'bearer' })
          .expect(200);
        read.push(...body.messages);
        after = body.next;
        expect(Buffer.byteLength(raw)).to.be.at.most(maxBytes);
        expect(body.messages.length).to.be.within(1, limit);
        if (after === null || body.messages.length === limit) continue;
        const [left, beyond] = thread.slice(read.length);
        const fuller = { messages: [...body.messages, left], next: beyond ? left.seq : null };
        expect(Buffer.byteLength(JSON.stringify(fuller))).to.be.above(maxBytes);
      }
      expect(read).to.eql(thread);
    });
    await fc.assert(whole, { seed: 5, numRuns: 25 });
  });

  it('that fit no page point to the command that reads them', async () => {
    const { messageId } = await me.send(bot.number, 'x'.repeat(9000));
    const error = await refusal(me.getThread(room, messageId), 'context_item_too_large');
    expect(error.message).to.include(`tm message ${room} ${messageId}`);
    expect(error.kind.status).to.equal(413);
  });

  describe('in the inbox', () => {
    it('stay unread until they are acknowledged, whatever a worker does', async () => {
      await server.worker(bot, { handler: builtins.echo });
      await me.ask(bot.number, 'one');
      await me.send(bot.number, 'two');
      for (let look = 0; look < 2; look++) expect(textsOf(await bot.inbox())).to.eql(['one', 'two']);
      await bot.ack(me.number, '1');
      await bot.ack(room, '0');
      expect(textsOf(await bot.inbox())).to.eql(['two']);
      await refusal(bot.ack(room, '4'), 'message_not_found');
    });

    it('of several rooms each come once, oldest first', async () => {
      const other = await server.identity('Other');
      await server.befriend(other, bot);
      const sent = [];
      for (let n = 0; n < 11; n++) sent.push(await (n % 3 === 0 ? other : me).send(bot.number, `m${n}`));
      const read = [];
      for (let after; after !== null;) {
        const page = await bot.inbox({ limit: 3, after });
        read.push(...page.messages);
        after = page.next;
      }
      expect(read).to.have.deep.members(sent);
      expect(read.map(({ createdAt }) => createdAt)).to.eql(sent.map(({ createdAt }) => createdAt));
    });

    it('are no longer waited for once the client disconnects, so that its process can exit', async () => {
      const waiting = bot.inbox({ waitMs: 5000 });
      await bot.whoami();
      bot.disconnect();
      expect(await refusal(waiting)).to.include({ name: 'AbortError' });
      expect(await bot.whoami()).to.include({ name: 'Bot' });
    });

    it('end a wait as they arrive, and a wait with none ends empty', async () => {
      expect(await bot.inbox({ waitMs: 30 })).to.eql({ messages: [], next: null });
      const waiting = bot.inbox({ waitMs: 50_000 });
      await me.send(bot.number, 'news');
      expect(textsOf(await waiting)).to.eql(['news']);
    });
  });

  it('reach a watcher once each, from a new room too, and across a restart of the API', async () => {
    await me.send(bot.number, 'before');
    const seen = [];
    let sending;
    for await (const message of bot.watch({ onReady: () => (sending = me.send(bot.number, 'one')) })) {
      await sending;
      seen.push(message.payload.text);
      if (seen.length === 2) break;
      await server.stop('api');
      await server.start('api');
      const newcomer = await server.identity('Newcomer');
      await server.befriend(newcomer, bot);
      await newcomer.send(bot.number, 'two');
    }
    expect(seen).to.eql(['one', 'two']);
  });
});
