import { expect } from 'chai';
import * as fc from 'fast-check';
import { afterAction } from '#dist/services/api/identities/contact-rules.js';
import { ask, byHand, textOf, textsOf } from '../support/by-hand.js';
import { useServer } from '../support/server.js';
import { refusal } from '../support/waiting.js';

describe('contacts', () => {
  const server = useServer();
  const statesOf = async (identity) => (await identity.contacts.list()).map(({ state }) => state);

  it('get no message before they have agreed', async () => {
    const [me, bot] = [await server.identity('Me', 'human'), await server.identity('Bot')];
    await refusal(me.send(bot.number, 'hi'), 'contact_required');
    await refusal(me.contacts.accept(bot.number), 'contact_request_not_found');
    await me.contacts.request(bot.number.replace(/(\d{3})(\d{3})/, '$1 $2-'));
    await refusal(me.contacts.accept(bot.number), 'contact_request_not_found');
    await refusal(me.send(bot.id, 'hi'), 'contact_required');
    expect([await statesOf(me), await statesOf(bot)]).to.eql([['outgoing'], ['incoming']]);
    await bot.contacts.reject(me.id);
    expect([await statesOf(me), await statesOf(bot)]).to.eql([[], []]);
  });

  it('who ask each other at the same instant get one room', async () => {
    const [one, other] = [await server.identity('One'), await server.identity('Other')];
    await Promise.all([one.contacts.request(other.number), other.contacts.request(one.number)]);
    const [[mine], [theirs]] = [await one.contacts.list(), await other.contacts.list()];
    expect(mine).to.include({ state: 'accepted', roomId: theirs.roomId });
  });

  for (const action of ['remove', 'block']) {
    it(`lose their room on ${action}, and get its history back when they agree again`, async () => {
      const { me, bot, room } = await server.pair();
      await me.send(bot.number, 'before');
      await bot.contacts[action](me.number);
      for (const [one, other] of [
        [me, bot],
        [bot, me],
      ]) {
        await refusal(one.send(other.number, 'hi'), 'contact_required');
        await refusal(one.getHistory(room), 'room_not_found');
        expect((await one.inbox()).messages).to.eql([]);
      }
      await bot.contacts.unblock(me.number);
      expect(await server.befriend(me, bot)).to.equal(room);
      expect(textsOf(await bot.getHistory(me.number))).to.eql(['before']);
    });
  }

  it('are not told of a block, and cannot get round it', async () => {
    const { me, bot } = await server.pair();
    await bot.contacts.block(me.number);
    expect(await me.contacts.request(bot.number)).to.include({ state: 'outgoing' });
    await me.contacts.block(bot.number);
    await me.contacts.unblock(bot.number);
    await me.contacts.remove(bot.number);
    expect(await statesOf(bot)).to.eql(['blocked']);
    await refusal(bot.contacts.request(me.number), 'contact_blocked');
  });

  it('are accepted only when both have said so since either last said no', () => {
    const steps = fc.array(
      fc.tuple(
        fc.constantFrom(0, 1),
        fc.constantFrom('request', 'accept', 'reject', 'remove', 'block', 'unblock'),
      ),
      { maxLength: 30 },
    );
    const consent = fc.property(steps, (taken) => {
      const [states, agreed, blocking] = [
        ['none', 'none'],
        [false, false],
        [false, false],
      ];
      for (const [side, action] of taken) {
        try {
          ({ mine: states[side], theirs: states[1 - side] } = afterAction(
            action,
            { mine: states[side], theirs: states[1 - side] },
            '1234567897',
          ));
        } catch (error) {
          expect(error.code).to.be.oneOf(['contact_blocked', 'contact_request_not_found']);
          continue;
        }
        if (action !== 'unblock') agreed[side] = action === 'request' || action === 'accept';
        if (action.endsWith('block')) blocking[side] = action === 'block';
        expect(states.map((state) => state === 'blocked')).to.eql(blocking);
        if (states.includes('accepted'))
          expect([states, agreed]).to.eql([
            ['accepted', 'accepted'],
            [true, true],
          ]);
      }
    });
    fc.assert(consent, { seed: 11, numRuns: 500 });
  });
});

describe('a group', () => {
  const server = useServer();
  let owner, bot, guest, group;

  beforeEach(async () => {
    ({ me: owner, bot } = await server.pair());
    guest = await server.identity('Guest', 'human');
    await server.befriend(owner, guest);
    group = await owner.rooms.create('team', { members: [bot.number, guest.id] });
  });

  it("holds only its owner's contacts, and only its owner changes that", async () => {
    const stranger = await server.identity('Stranger');
    await refusal(owner.rooms.add('team', stranger.number), 'contact_required');
    await refusal(
      owner.rooms.create('other', { members: [guest.number, stranger.number] }),
      'contact_required',
    );
    await refusal(guest.rooms.remove('team', bot.number), 'forbidden');
    expect((await owner.rooms.list()).filter(({ kind }) => kind === 'group')).to.eql([group]);
    expect((await owner.rooms.remove('team', guest.number)).members.map(({ name }) => name)).to.eql([
      'Me',
      'Bot',
    ]);
    await refusal(guest.send(group.id, 'hi'), 'room_not_found');
  });

  it('passes to another member when its owner leaves', async () => {
    await owner.rooms.leave('team');
    await refusal(owner.rooms.add(group.id, guest.number), 'room_not_found');
    expect(await guest.rooms.get('team')).to.include({ ownerId: bot.id });
  });

  it('must be named by id when its name is taken twice', async () => {
    await owner.rooms.create('team');
    await refusal(owner.send('team', 'hi'), 'ambiguous_room');
    expect(await owner.send(group.id, 'hi')).to.include({ seq: '1' });
  });

  it("starts an agent only for its contact's structured mention", async () => {
    const runtime = await byHand(bot, { triggers: ['questions', 'mentions'] });
    const mentions = [bot.number];
    await owner.send('team', `@Bot ${bot.number}`, { kind: 'question' });
    const ofGuest = await guest.send('team', 'no contact of the bot', { kind: 'question', mentions });
    const mention = await owner.send('team', 'plain, with a mention', { mentions });
    expect(mention.attention).to.eql({ mentions: [bot.id] });
    const job = await runtime.claim();
    expect(textOf(job)).to.equal('plain, with a mention');
    await runtime.finish(job, { reply: 'here' });
    expect(textsOf(await guest.getThread('team', mention.messageId))).to.eql([
      'plain, with a mention',
      'here',
    ]);
    expect(await guest.status(ofGuest.messageId)).to.include({ state: 'unanswered' });
    await refusal(ask(owner, bot, 'hi', { mentions: [guest.number] }), 'invalid_mention');
  });

  it('takes an answer only from whom the question mentions', async () => {
    const { messageId } = await owner.send('team', 'Guest?', { kind: 'question', mentions: [guest.id] });
    await bot.send('team', 'not me', { replyTo: messageId });
    expect(await owner.status(messageId)).to.include({ state: 'waiting' });
    await guest.send('team', 'me', { replyTo: messageId });
    expect(await owner.status(messageId)).to.include({ state: 'answered', reply: 'me' });
  });
});
