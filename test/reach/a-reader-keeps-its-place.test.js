import { expect } from 'chai';
import { limits } from '@terminal-message/sdk';
import { ask } from '../support/by-hand.js';
import { invited, ownedAgent } from '../support/owners.js';
import { planOf, policyOf } from '../support/projects.js';
import { useServer } from '../support/server.js';
import { refusal, until } from '../support/waiting.js';

const hourMs = 3_600_000;

describe('a reader', () => {
  const server = useServer({ leaseSeconds: 600, registrationsPerMinute: 1000 });
  let me;
  beforeEach(async () => (me = await server.identity('Me', 'human')));
  afterEach(() => server.setClock());

  const read = (input) => me.connection.call('readers.read', { name: 'phone', ...input });
  const texts = (entries) => entries.map(({ message }) => message.payload.text);
  const entryOf = (kind) => until(async () => (await read()).find((entry) => entry.kind === kind));

  it('starts from now, gives the same until it is advanced, and is apart from read marks and other readers', async () => {
    const [{ bot: one }, { bot: two }] = [
      await ownedAgent(server, me),
      await ownedAgent(server, me, {}, 'two'),
    ];
    await one.send(me.number, 'before');
    await me.readers.open('phone');
    await me.readers.open('desk');
    const sent = [];
    for (const [n, bot] of [one, two, one, two].entries()) sent.push(await bot.send(me.number, `${n}`));
    await me.send(one.number, 'my own');
    await me.ackMessages(sent.slice(0, 3));
    await me.readers.open('phone');

    const first = await read({ limit: 3 });
    expect([texts(first), await read({ limit: 3 })]).to.eql([['0', '1', '2'], first]);
    await me.readers.advance('phone', first);
    await me.readers.advance('phone', first.slice(0, 1));
    expect(texts(await read())).to.eql(['3']);
    await me.readers.advance('phone', await read());
    expect(texts(await read({ name: 'desk' }))).to.eql(['0', '1', '2', '3']);
    expect((await me.inbox()).messages.map(({ payload }) => payload.text)).to.eql(['3']);
  });

  it('is woken by a message, also in a room that is newer than it', async () => {
    await me.readers.open('phone');
    const next = me.readers.follow('phone').next();
    const { bot } = await ownedAgent(server, me);
    await bot.send(me.number, 'Hello');
    expect(texts((await next).value)).to.eql(['Hello']);
  });

  it("leaves out what a group said before the reader's beginning", async () => {
    const other = await server.identity('Other');
    await server.befriend(other, me);
    const group = await other.rooms.create('Team');
    await other.send(group.id, 'old');
    await me.readers.open('phone');
    await other.rooms.add(group.id, me.number);
    await other.send(group.id, 'new');
    expect(texts(await read())).to.eql(['new']);
  });

  it('misses nothing after days away, after the clock was set back, or after a place past the end', async () => {
    const { bot } = await ownedAgent(server, me);
    await me.readers.open('phone');
    const { conversationId } = await bot.send(me.number, 'long ago');
    await server.advanceClock(72 * hourMs);
    expect(texts(await read())).to.eql(['long ago']);
    await me.connection.call('readers.advance', { name: 'phone', through: [{ conversationId, seq: '999' }] });
    expect(await read()).to.eql([]);
    await server.setClock();
    await bot.send(me.number, 'earlier');
    expect(texts(await read())).to.eql(['earlier']);
  });

  it('names a request, an answer and a failure, each with its question', async () => {
    const { bot, queue } = await ownedAgent(server, me);
    await me.readers.open('phone');
    const { messageId } = await ask(me, bot);
    const job = await queue.claim();
    await queue.askPerson(job, 1, { action: { kind: 'run', command: 'make' } });
    const request = await entryOf('approval');
    expect(request.question).to.include({ messageId: request.message.messageId, open: true });
    await me.requests.answer(request.message.messageId, 'allow');
    await server.advanceClock(90_000);
    await queue.finish(job, { reply: 'Done' });
    const { question } = await entryOf('answered');
    expect(question).to.include({ messageId, open: false });
    expect(question.tookMs).to.be.within(90_000, 150_000);

    await me.cancel((await ask(me, bot)).messageId);
    const refused = await ask(me, bot);
    await queue.finish(await queue.claim(), { fail: 'No.' });
    expect((await entryOf('failed')).question.messageId).to.equal(refused.messageId);
    expect((await read()).map(({ kind }) => kind)).to.eql(['approval', 'answered', 'failed']);
  });

  it("names a plan that needs approval, and a project's receipt", async () => {
    const { bot } = await ownedAgent(server, me, policyOf({ plan_approval: true }));
    await me.readers.open('phone');
    const { id } = await me.projects.open(bot.number, 'Work', { plan: planOf({}) });
    await me.projects.approve(id);
    await me.projects.cancel(id);
    expect((await read()).map(({ kind, projectId }) => [kind, projectId])).to.eql([
      ['approval', id],
      ['receipt', id],
    ]);
  });

  it("is its identity's alone, and one of a limited number", async () => {
    const { bot } = await ownedAgent(server, me);
    const guest = await invited(server, me, [bot.id]);
    await me.readers.open('phone');
    await refusal(guest.connection.call('readers.read', { name: 'phone' }), 'reader_not_found');
    for (let n = 1; n < limits.readersPerIdentity; n++) await me.readers.open(`reader ${n}`);
    await refusal(me.readers.open('one more'), 'reader_limit');
    await me.readers.remove('phone');
    await me.readers.open('one more');
  });
});
