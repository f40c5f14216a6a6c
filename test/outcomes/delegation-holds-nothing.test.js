import { expect } from 'chai';
import { builtins } from '@terminal-message/sdk';
import { ask, byHand, textOf, textsOf, waitsFor } from '../support/by-hand.js';
import { useCli } from '../support/cli.js';
import { useServer } from '../support/server.js';
import { refusal, until } from '../support/waiting.js';

describe('a job that asks others', () => {
  const server = useServer();
  const cli = useCli();
  let me, bot, room, experts;

  beforeEach(async () => {
    ({ me, bot, room } = await server.pair());
    experts = [await server.identity('First'), await server.identity('Second')];
    for (const expert of experts) await server.befriend(bot, expert);
  });

  const toExperts = () => experts.map(({ number }) => ({ to: number, text: 'your view?' }));

  it('frees its slot, survives SIGKILL, and is resumed once when its answers arrive at the same instant', async () => {
    const module = cli.file(
      'coordinator.mjs',
      `export const handle = ({ message, step, answers, state }) =>
        message.payload.text === 'easy' ? { reply: 'at once' }
        : step === 1 ? { ask: ${JSON.stringify(toExperts())}, state: { z: 1, a: '\\u0000' } }
        : { reply: JSON.stringify({ step, state, answers: answers.map(({ to, state, reply }) => [to, state, reply]) }) };`,
    );
    const command = [...cli.profile('bot', bot), 'worker', 'run', 'assistant', '--handler', module];
    const first = await cli.ready(command);
    const hard = await ask(me, bot, 'hard');
    await first.events.seen('suspended');
    await waitsFor(me, hard, 'delegated');
    expect(await me.ask(bot.number, 'easy')).to.include({ reply: 'at once' });
    await first.stop('SIGKILL');
    for (const name of ['api', 'scanner', 'dispatcher'])
      await server.stop(name).then(() => server.start(name));
    await server.start('dispatcher');

    const second = await cli.ready(command);
    const runtimes = await Promise.all(experts.map((expert) => byHand(expert)));
    const jobs = await Promise.all(runtimes.map((runtime) => runtime.claim()));
    await Promise.all([
      runtimes[1].finish(jobs[1], { reply: 'two' }),
      runtimes[0].finish(jobs[0], { skip: true }),
    ]);
    const { reply, chain } = await me.wait(hard.messageId);
    const answers = [
      [experts[0].number, 'unanswered', null],
      [experts[1].number, 'answered', 'two'],
    ];
    expect(reply).to.equal(JSON.stringify({ step: 2, state: { z: 1, a: '\0' }, answers }));
    expect(chain.calls).to.equal(4);
    await me.ask(bot.number, 'easy');
    const claims = second.events.named('claimed').filter(({ jobKey }) => jobKey.endsWith(hard.messageId));
    expect(claims.map(({ step, attempt }) => [step, attempt])).to.eql([[2, 1]]);
  });

  it('sends nothing if any of its questions is refused', async () => {
    const runtime = await byHand(bot);
    await ask(me, bot);
    const job = await runtime.claim();
    const [good] = toExperts();
    await refusal(
      runtime.finish(job, { ask: [good, { to: (await server.identity('Stranger')).number, text: 'hi' }] }),
      'contact_required',
    );
    for (const result of [
      { ask: [] },
      { ask: Array(9).fill(good) },
      { ask: [good], state: 'x'.repeat(16_384) },
      { ask: [good], reply: 'r' },
    ]) {
      await refusal(runtime.finish(job, result), 'invalid_result');
    }
    expect((await experts[0].inbox()).messages).to.eql([]);
  });

  it('may ask a person in their own thread, and ask again, with no retry spent', async () => {
    const handler = ({ step, answers, state = '' }) =>
      step < 3
        ? { ask: [{ to: me.number, text: `which, ${step}?` }], state: state + (answers?.[0].reply ?? '') }
        : { reply: state + answers[0].reply };
    await server.worker(bot, { handler, policy: { maxAttempts: 1 } });
    const { messageId } = await ask(me, bot);
    for (const text of ['a', 'b']) {
      const { messages } = await me.inbox({ waitMs: 30_000 });
      await me.ackMessages(messages);
      await me.send(room, text, { replyTo: messages[0].messageId });
    }
    expect(await me.wait(messageId)).to.include({ reply: 'ab' });
    expect(textsOf(await me.getThread(room, messageId))).to.eql([
      'a question',
      'which, 1?',
      'a',
      'which, 2?',
      'b',
      'ab',
    ]);
  });

  it('is not resumed a second time by a dead letter that is revived later', async () => {
    const [runtime, expert] = [await byHand(bot), await byHand(experts[0], { maxAttempts: 1 })];
    await ask(me, bot);
    await runtime.finish(await runtime.claim(), { ask: toExperts().slice(0, 1) });
    await expert.fail(await expert.claim());
    const resumed = await runtime.claim();
    expect(resumed.facts.answers[0]).to.include({ state: 'failed' });
    await runtime.finish(resumed, { ask: toExperts().slice(1) });

    await experts[0].runtimes.retryAll('assistant');
    await expert.finish(await expert.claim(), { reply: 'late' });
    await ask(me, bot, 'another');
    expect(textOf(await runtime.claim())).to.equal('another');
    expect((await runtime.inspect()).jobs).to.include({ suspended: 1, queued: 0 });
  });

  it('passes its deadline and its cancel down', async () => {
    const [runtime, expert] = [await byHand(bot), await byHand(experts[0])];
    const question = await ask(me, bot, 'hard', { deadlineInMs: 3_600_000 });
    await runtime.finish(await runtime.claim(), { ask: toExperts() });
    const job = await expert.claim();
    expect(job.facts.message.attention).to.eql(question.attention);
    await me.cancel(question.messageId);
    expect(await bot.wait(job.facts.message.messageId)).to.include({ state: 'cancelled' });
    expect(await expert.heartbeat(job)).to.include({ stop: 'cancelled' });
    expect((await runtime.inspect()).jobs).to.include({ cancelled: 1, suspended: 0 });
  });

  it('is resumed when the room of its question closes', async () => {
    const runtime = await byHand(bot);
    await ask(me, bot);
    await runtime.finish(await runtime.claim(), { ask: toExperts().slice(0, 1) });
    await experts[0].contacts.block(bot.number);
    expect((await runtime.claim()).facts.answers[0]).to.include({ state: 'unanswered' });
  });

  describe('in a ring of three', () => {
    const usage = { modelCalls: 1, inputTokens: 10, outputTokens: 1, costUsd: 0.1 };

    async function ring(handlerFor, policy = {}) {
      await server.befriend(...experts);
      const agents = [bot, ...experts];
      for (const [index, agent] of agents.entries()) {
        await server.worker(agent, {
          handler: handlerFor(agent, agents[(index + 1) % 3].number),
          policy: { maxCallsPerHour: 1000, ...policy },
        });
      }
    }

    const forwarding =
      (_, to) =>
      ({ answers }) =>
        answers
          ? { reply: answers[0].reply ?? `${answers[0].state}: ${answers[0].reason}`, usage }
          : { ask: [{ to, text: 'pass it on' }], usage };

    it('stops at the limit of hops, and the first asker gets the outcome and the totals', async () => {
      await ring(forwarding);
      const status = await me.ask(bot.number, 'round and round');
      expect(status).to.include({ state: 'answered', reply: 'failed: chain_limit' });
      expect(status.chain).to.eql({
        calls: 16,
        modelCalls: 16,
        inputTokens: 160,
        outputTokens: 16,
        costUsd: 1.6,
      });
      expect((await me.ask(bot.number, 'shorter', { maxHops: 2 })).chain.calls).to.equal(4);
    });

    it('stops at the limit of calls, however widely it fans out', async () => {
      await ring((_, to) => () => ({ ask: Array(3).fill({ to, text: 'all of you' }) }), { concurrency: 4 });
      const status = await me.ask(bot.number, 'explode');
      expect(status).to.include({ state: 'failed', reason: 'chain_limit' });
      expect(status.chain.calls).to.equal(64);
      expect((await me.ask(bot.number, 'less', { maxCalls: 5 })).chain.calls).to.equal(5);
    });

    it('that wait in their handlers stops at once, and nobody further down raises the limits', async () => {
      await ring((agent, to) => async (job) => {
        const { state, reason, reply } = await agent.ask(to, 'pass it on', {
          job,
          signal: job.signal,
          maxHops: 64,
        });
        return { reply: reply ?? `${agent.name}: ${state} ${reason}` };
      });
      expect(await me.ask(bot.number, 'round')).to.include({ reply: 'Second: failed chain_limit' });
      expect(await me.ask(bot.number, 'round', { maxHops: 1 })).to.include({
        reply: 'Bot: failed chain_limit',
      });
    });
  });

  describe('shares the limit of calls', () => {
    async function expectOneCall({ messageId }, runtimes) {
      for (const runtime of runtimes) await runtime.counts('queued', 1);
      const claimOrEnd = (runtime) =>
        until(async () => (await runtime.tryClaim(), (await runtime.inspect()).jobs.queued === 0));
      await Promise.all(runtimes.map(claimOrEnd));
      expect((await me.status(messageId)).chain.calls).to.equal(1);
    }

    it("with its agent's other runtimes", async () => {
      const runtimes = [await byHand(bot), await byHand(bot, {}, { name: 'other' })];
      await expectOneCall(await ask(me, bot, 'once', { maxCalls: 1 }), runtimes);
    });

    it('with the other agents that its question mentions', async () => {
      for (const expert of experts) await server.befriend(me, expert);
      const members = experts.map(({ number }) => number);
      const { id } = await me.rooms.create('panel', { members });
      const runtimes = await Promise.all(experts.map((expert) => byHand(expert)));
      await expectOneCall(
        await me.send(id, 'once', { kind: 'question', mentions: members, maxCalls: 1 }),
        runtimes,
      );
    });
  });

  it('is refused a chain that does not exist', async () => {
    await server.worker(bot, { handler: builtins.echo });
    await refusal(ask(me, bot, 'hi', { chain: crypto.randomUUID() }), 'chain_not_found');
  });
});
