import { expect } from 'chai';
import { builtins } from '@terminal-message/sdk';
import { Gate } from '#dist/services/api/gate.js';
import { Lanes } from '#dist/shared/platform/lanes.js';
import { ask, byHand, textsOf } from '../support/by-hand.js';
import { useServer } from '../support/server.js';
import { refusal, until } from '../support/waiting.js';

const limit = 3;

describe('an identity that waits in all the requests that it may', () => {
  const server = useServer({ waitsPerIdentity: limit });
  let me, bot, stop;
  beforeEach(async () => {
    ({ me, bot } = await server.pair());
    stop = new AbortController();
  });
  afterEach(() => stop.abort());

  const poll = (client, name, input) =>
    client.connection.call(name, { waitMs: 30_000, ...input }, { retries: 0, signal: stop.signal });

  /** One more than the limit, so that its refusal shows that the others are held. */
  async function fill(client, name, input) {
    const polls = Array.from({ length: limit + 1 }, () => refusal(poll(client, name, input)));
    const refused = await Promise.race(polls);
    expect(refused).to.include({ code: 'rate_limited', retryAfterMs: 2000 });
    expect(refused.message).to.match(/limit is 3 waiting requests .*TM_WAITS_PER_IDENTITY/);
  }

  it('is refused one more of any kind and with any token, until it ends some', async () => {
    const runtime = await byHand(bot, { core_loop: { intake_enabled: true, executor_enabled: true } });
    await bot.runtimes.pause('assistant');
    const { id: project } = await me.projects.open(bot.number, 'A fence');
    await bot.ackMessages((await bot.inbox()).messages);
    const { messageId } = await ask(bot, me);
    await fill(bot, 'inbox.read');
    const second = server.client((await bot.tokens.create()).token);
    await refusal(poll(second, 'questions.status', { messageId }), 'rate_limited');
    await refusal(poll(second, 'projects.get', { project }), 'rate_limited');
    await refusal(poll(second, 'jobs.claim', { runtimeId: runtime.id }), 'rate_limited');
    expect(await second.status(messageId)).to.include({ state: 'waiting' });
    expect(await poll(me, 'questions.status', { messageId, waitMs: 20 })).to.include({ state: 'waiting' });

    stop.abort();
    stop = new AbortController();
    await until(() => poll(second, 'inbox.read', { waitMs: 20 }).catch(() => false));
  });

  it('still gets every answer, and an inbox that waits gets its message', async () => {
    const silent = await server.identity('Silent');
    await server.befriend(me, silent);
    const { messageId } = await ask(me, silent);
    await fill(me, 'questions.status', { messageId });
    expect(await me.inbox({ waitMs: 50 })).to.include({ next: null });
    const inbox = me.inbox({ waitMs: 30_000, limit: 1 });
    const answers = Promise.all(['a', 'b', 'c'].map((text) => me.ask(bot.number, text)));
    await server.worker(bot, { handler: () => ({ reply: 'Yes' }) });
    expect((await answers).map(({ reply }) => reply)).to.deep.equal(['Yes', 'Yes', 'Yes']);
    expect(textsOf(await inbox)).to.deep.equal(['Yes']);
  });

  it('gets an answer that came while its wait was being refused', async () => {
    const [held, asked] = [await ask(me, bot), await ask(me, bot)];
    await fill(me, 'questions.status', { messageId: held.messageId });
    let replied;
    const onStatus = () => (replied ??= bot.send(me.number, 'Yes', { replyTo: asked.messageId }));
    expect(await me.wait(asked.messageId, { timeoutMs: 1500, onStatus })).to.include({ reply: 'Yes' });
  });

  it('is refused one more socket, and that worker goes on without until there is a place', async () => {
    const start = (name) => server.worker(server.client(bot.token), { name, handler: builtins.echo });
    const first = await Promise.all(Array.from({ length: limit }, () => start('first')));
    await bot.runtimes.pause('first');
    const { runtimeId } = await start('late');
    const hasSocket = async () =>
      (await server.sql(`SELECT FROM workers WHERE runtime_id = $1 AND expires_at = 'infinity'`, [runtimeId]))
        .length > 0;
    expect(await me.ask(bot.number, 'Hello')).to.include({ state: 'answered' });
    expect(await hasSocket()).to.equal(false);
    await first[0].stop();
    await until(hasSocket);
  });
});

describe('a burst of work', () => {
  it('waits at a gate of its own, and no longer than the gate allows', async () => {
    const gate = new Gate(1, 20);
    const { promise, resolve } = Promise.withResolvers();
    const [inside, outside] = [gate.pass('busy', () => promise), gate.pass('busy', async () => 'late')];
    expect(await gate.pass('other', async () => 'at once')).to.equal('at once');
    const since = performance.now();
    await until(() => performance.now() > since + 20);
    resolve();
    await Promise.all([inside, refusal(outside, 'unavailable')]);
    expect(gate.count('busy')).to.equal(0);
  });

  it('for a crowd of runtimes does not come before that of one other', async () => {
    const order = [];
    const setbacks = { isPaused: () => false, succeeded() {} };
    const lanes = new Lanes(async (id) => void order.push(id), { setbacks });
    for (let n = 0; n < 99; n++) lanes.request(`crowd ${n}`, 99);
    lanes.request('other');
    lanes.request('crowd 98');
    await until(() => order.length >= 100);
    await lanes.stop();
    expect(order).to.have.length(100);
    expect(order.slice(0, 5)).to.include.members(['other', 'crowd 98']);
  });
});
