import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'chai';
import { builtins, runWorker } from '@terminal-message/sdk';
import { keepLease } from '#dist/sdk/worker/keep-lease.js';
import { ask, byHand, textsOf } from '../support/by-hand.js';
import { useServer } from '../support/server.js';
import { refusal } from '../support/waiting.js';

const usage = { modelCalls: 1, inputTokens: 10, outputTokens: 5 };
const untilAborted = async ({ signal }) => (signal.aborted || (await once(signal, 'abort')), {});

describe('runWorker', () => {
  const server = useServer();
  let me, bot, room;
  beforeEach(async () => ({ me, bot, room } = await server.pair()));

  it('gives the handler the whole message and what names its job', async () => {
    let seen;
    const { runtimeId } = await server.worker(bot, { handler: (job) => ((seen = job), {}) });
    const question = await ask(me, bot);
    expect(await me.wait(question.messageId)).to.include({ state: 'unanswered' });
    expect(seen).to.deep.include({
      message: question,
      attempt: 1,
      runtimeId,
      jobKey: `${runtimeId}:${question.messageId}`,
    });
    expect(seen.signal).to.be.instanceOf(AbortSignal);
  });

  it('is never heard of by the server if its signal has already aborted', async () => {
    await runWorker(bot, { name: 'ghost', handler: builtins.echo, signal: AbortSignal.abort() });
    expect(await bot.runtimes.list()).to.eql([]);
  });

  it('returns when its signal aborts during a registration that nobody answers', async () => {
    const stop = new AbortController();
    await server.stop('api');
    await runWorker(bot, {
      name: 'ghost',
      handler: builtins.echo,
      signal: stop.signal,
      onEvent: () => stop.abort(),
    });
    await server.start('api');
    expect(await bot.runtimes.list()).to.eql([]);
  });

  it('fails each bad result with its own cause, and lives on', async () => {
    const results = {
      'nothing was returned': undefined,
      'reply: is empty': { reply: '' },
      '16000 UTF-8 bytes': { ask: [{ to: me.number, text: 'ğ'.repeat(8001) }] },
      'cannot be stored': { reply: 'a\0b' },
      'did you mean "reply"': { replay: 'x' },
      'reply and skip': { reply: 'x', skip: true },
      'skip and note': { skip: true, note: { key: 'k', text: 't', version: 0 } },
      'usage.inputTokens': { usage: { ...usage, inputTokens: -1 } },
    };
    const handler = ({ message }) =>
      message.payload.text in results ? results[message.payload.text] : { reply: 'alive' };
    const { events } = await server.worker(bot, { handler, policy: { maxAttempts: 1 } });
    for (const [index, fault] of Object.keys(results).entries()) {
      expect(await me.ask(bot.number, fault)).to.include({ state: 'failed' });
      const failed = await events.seen('failed', index + 1);
      expect(failed.cause).to.equal('invalid_result');
      expect(failed.message).to.include(fault);
    }
    expect(await me.ask(bot.number, 'well?')).to.include({ reply: 'alive' });
  });

  it('delivers a reply or a part that no message can hold, whole and at the first attempt', async () => {
    const results = [
      { reply: 'ğ'.repeat(8000) },
      { reply: 'ğ'.repeat(8001) },
      { replyParts: ['short', '😀'.repeat(4001)] },
      { reply: 'ğ\n'.repeat(100_000) },
    ];
    const handler = ({ message }) => results[message.payload.text];
    await server.worker(bot, { handler, policy: { maxAttempts: 1 } });
    for (const [index, { reply, replyParts }] of results.entries())
      expect((await me.ask(bot.number, `${index}`)).reply).to.equal(reply ?? replyParts.join(''));
    const { messages } = await me.getHistory(room, { limit: 100 });
    const replies = messages.filter(({ sender }) => sender.id === bot.id);
    expect(replies.map(({ payload }) => 'wholeText' in payload)).to.eql([...Array(6).fill(false), true]);
  });

  it('reports a refused finish as a failed attempt with its usage, and stores no part of it', async () => {
    const elsewhere = await bot.send(bot.number, 'in my own room');
    const note = { key: 'k', text: 't', version: 0, sourceMessageIds: [elsewhere.messageId] };
    const { events } = await server.worker(bot, {
      handler: () => ({ reply: 'r', note, usage }),
      policy: { maxAttempts: 1 },
    });
    await ask(me, bot);
    expect(await events.seen('failed')).to.include({ cause: 'invalid_note_source', state: 'dead_letter' });
    expect(textsOf(await me.getHistory(room))).to.eql(['a question']);
    expect(await bot.runtimes.getNotes('assistant', room)).to.eql([]);
    expect(await bot.runtimes.stats('assistant')).to.include({
      claims: 1,
      reportedInputTokens: 10,
      unreported: 0,
    });
  });

  it('stops a handler that times out, and repeats it only if the policy allows', async () => {
    const { events } = await server.worker(bot, {
      handler: untilAborted,
      handlerTimeoutMs: 20,
      policy: { retryOnTimeout: false },
    });
    await ask(me, bot);
    expect(await events.seen('failed')).to.include({ cause: 'timeout', state: 'dead_letter', attempt: 1 });
  });

  it('refuses a handler timeout above the policy, and registers nothing', async () => {
    const error = await refusal(
      runWorker(bot, { name: 'slow', handler: builtins.echo, handlerTimeoutMs: 120_001 }),
      'invalid_request',
    );
    expect(error.message).to.include('maxHandlerSeconds');
    expect(await bot.runtimes.list()).to.eql([]);
  });

  it('rejects with handler_did_not_stop, so that two callbacks never run at once', async () => {
    let calls = 0;
    const worker = await server.worker(bot, {
      handler: () => (calls++, new Promise(() => {})),
      handlerTimeoutMs: 20,
    });
    await ask(me, bot);
    await ask(me, bot);
    await refusal(worker.done, 'handler_did_not_stop');
    expect(calls).to.equal(1);
    expect((await bot.runtimes.inspect('assistant')).jobs).to.include({ running: 0, queued: 2 });
  });

  it('hands its job back at once when it is stopped', async () => {
    const policy = { maxAttempts: 1 };
    const first = await server.worker(bot, { handler: untilAborted, policy });
    const question = await ask(me, bot);
    await first.events.seen('claimed');
    await first.stop();
    expect(first.events.all.map(({ event }) => event)).to.eql(['ready', 'claimed', 'handed_back', 'stopped']);
    await server.worker(bot, { handler: builtins.echo, policy });
    expect(await me.wait(question.messageId)).to.include({ state: 'answered' });
  });

  it('lets the running handler finish when it is drained, and takes no other job', async () => {
    const drain = new AbortController();
    await ask(me, bot, 'first');
    await ask(me, bot, 'second');
    const worker = await server.worker(bot, {
      handler: (job) => (drain.abort(), builtins.echo(job)),
      drainSignal: drain.signal,
    });
    await worker.done;
    expect(textsOf(await me.getHistory(room))).to.eql(['first', 'second', 'first']);
  });

  it('outlasts a restart of the API, also with a result in hand', async () => {
    let stopped;
    const handler = async (job) => (await (stopped ??= server.stop('api')), builtins.echo(job));
    const { events } = await server.worker(bot, { handler });
    const question = await ask(me, bot);
    await events.seen('fault');
    await server.start('api');
    expect(await events.seen('completed')).to.include({ attempt: 1 });
    expect(await me.status(question.messageId)).to.include({ state: 'answered' });
    expect(await me.ask(bot.number, 'again')).to.include({ reply: 'again' });
  });

  it('stops its handler and rejects when its token is revoked', async () => {
    const token = await bot.tokens.create();
    let job;
    const worker = await server.worker(server.client(token.token), {
      handler: (given) => untilAborted((job = given)),
    });
    await ask(me, bot);
    await worker.events.seen('claimed');
    await bot.tokens.revoke(token.id);
    await refusal(worker.done, 'unauthenticated');
    expect(job.signal.aborted).to.equal(true);
  });

  it('stops its handler when the contact is removed, and stores no reply', async () => {
    const { events } = await server.worker(bot, { handler: untilAborted });
    await ask(me, bot);
    await events.seen('claimed');
    await me.contacts.remove(bot.number);
    await events.seen('skipped');
    await server.befriend(me, bot);
    expect(textsOf(await me.getHistory(room))).to.eql(['a question']);
  });

  it('rejects when its runtime is deleted', async () => {
    const worker = await server.worker(bot, { handler: builtins.echo });
    await bot.runtimes.delete('assistant');
    await refusal(worker.done, 'runtime_not_found');
  });

  it('returns when its client disconnects', async () => {
    const worker = await server.worker(bot, { handler: builtins.echo });
    bot.disconnect();
    await worker.done;
    expect(worker.events.all.at(-1)).to.eql({ event: 'stopped' });
  });
});

describe('a worker with a short lease', () => {
  const server = useServer({ leaseSeconds: 2 });

  it('stops its handler by the end of a lease that it cannot renew, and goes on serving', async () => {
    const { me, bot } = await server.pair();
    let reason;
    async function handler(job) {
      if (reason) return builtins.echo(job);
      await server.stop('api');
      await untilAborted(job);
      reason = job.signal.reason.code;
      void server.start('api');
      return { reply: 'too late' };
    }
    const { events } = await server.worker(bot, { handler });
    const question = await ask(me, bot);
    expect(await events.seen('completed')).to.include({ attempt: 2 });
    expect(reason).to.equal('lease_lost');
    expect(await me.status(question.messageId)).to.include({ reply: 'a question' });
  });

  it('takes a renewal that arrives after its own end as a lost lease, and prints no warning', async () => {
    const { me, bot } = await server.pair();
    const runtime = await byHand(bot);
    await ask(me, bot);
    const { lease } = await runtime.claim();
    async function callSlowly(name, input) {
      const renewed = await bot.connection.call(name, input);
      return sleep(renewed.leaseMs + 50, renewed);
    }
    const channel = { runtimeId: runtime.id, listening: true, call: callSlowly };
    const [job, warnings] = [new AbortController(), []];
    const note = ({ name }) => warnings.push(name);
    process.on('warning', note);
    const letGo = keepLease(channel, { lease, leaseMs: 60_000 }, job, note);
    channel.onCheck();
    await untilAborted(job);
    letGo();
    process.off('warning', note);
    expect(job.signal.reason.code).to.equal('lease_lost');
    expect(warnings).to.eql([]);
  });
});
