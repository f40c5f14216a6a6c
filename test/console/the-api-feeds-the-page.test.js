import { expect } from 'chai';
import { io } from 'socket.io-client';
import request from 'supertest';
import { ask, byHand, waitsFor } from '../support/by-hand.js';
import { useServer } from '../support/server.js';
import { refusal } from '../support/waiting.js';

describe('what the API gives the console', () => {
  const server = useServer();

  it('serves the page under a policy that allows nothing inline and nothing foreign', async () => {
    const { headers } = await request(server.url).get('/').expect(200).expect('content-type', /html/);
    const directives = headers['content-security-policy'].split(';');
    expect(directives).to.include.members([
      "default-src 'none'",
      "script-src 'self'",
      "frame-ancestors 'none'",
    ]);
    // An attached image is fetched with the token, and shown from memory.
    expect(directives.filter((each) => !/^[a-z-]+ '(none|self|script)'$/.test(each))).to.eql([
      "img-src 'self' blob:",
    ]);
  });

  it('compresses the script for those who accept it, and sends it only once', async () => {
    const get = (headers) => request(server.url).get('/console.js').set(headers);
    const packed = await get({ 'accept-encoding': 'gzip' }).expect('content-encoding', 'gzip');
    const plain = await get({ 'accept-encoding': 'identity' }).expect('content-type', /javascript/);
    expect(plain.headers).to.not.have.property('content-encoding');
    expect(packed.text).to.equal(plain.text);
    await get({ 'if-none-match': packed.headers.etag }).expect(304);
  });

  it("lists the states of a page's questions, to the room's members alone", async () => {
    const { me, bot, room } = await server.pair();
    const [first, second] = [await ask(me, bot), await ask(me, bot)];
    await bot.send(room, 'Yes', { replyTo: first.messageId });
    const third = await ask(me, bot);
    await me.cancel(third.messageId);
    const list = (input, client = me) => client.connection.call('questions.list', { room, ...input });

    expect(await list()).to.eql([
      { messageId: first.messageId, state: 'answered' },
      { messageId: second.messageId, state: 'waiting', reason: 'no_worker' },
      { messageId: third.messageId, state: 'cancelled' },
    ]);
    expect((await list({ after: '1', limit: 2 })).map(({ messageId }) => messageId)).to.eql([
      second.messageId,
    ]);
    await refusal(list({}, await server.identity('Stranger')), 'room_not_found');
  });

  it('tells a watching agent that one of its jobs has started', async () => {
    const { me, bot } = await server.pair();
    const runtime = await byHand(bot);
    await waitsFor(me, await ask(me, bot), 'no_worker');
    await runtime.counts('queued', 1);
    const socket = io(server.url, { transports: ['websocket'], auth: { token: bot.token } });
    try {
      await socket.emitWithAck('watch');
      const changed = new Promise((resolve) => socket.once('changed', resolve));
      await runtime.claim();
      await changed;
      expect((await runtime.inspect()).state).to.equal('running');
    } finally {
      socket.disconnect();
    }
  });
});
