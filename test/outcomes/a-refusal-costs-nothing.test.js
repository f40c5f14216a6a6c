import { expect } from 'chai';
import { HandlerError } from '@terminal-message/sdk';
import { ask, askMany, byHand, textOf } from '../support/by-hand.js';
import { useServer } from '../support/server.js';
import { refusal } from '../support/waiting.js';

describe('an attempt that was turned away', () => {
  const server = useServer({ leaseSeconds: 600 });
  let me, bot;
  beforeEach(async () => ({ me, bot } = await server.pair()));

  const ceilings = { maxCostUsdPerDay: 6, reserveCostUsd: 2, maxTokensPerDay: 300, reserveTokens: 100 };
  const noTokens = { inputTokens: 0, outputTokens: 0 };

  for (const [what, usage, tokensToday, costUsdToday] of [
    ['no usage', undefined, 0, 0],
    ['no tokens and no cost', noTokens, 0, 0],
    ['what it spent first', { inputTokens: 7, outputTokens: 1, costUsd: 0.5 }, 24, 1.5],
    ['a usage that is unknown', {}, 300, 6],
  ]) {
    it(`is charged $${costUsdToday / 3} if it reports ${what}`, async () => {
      const runtime = await byHand(bot, ceilings);
      await ask(me, bot);
      for (const refused of [{ pause: '401' }, { retryAfterMs: 60_000 }, { pause: '401' }]) {
        await runtime.finish(await runtime.claim(), { ...refused, usage });
        await bot.runtimes.resume(runtime.id);
      }
      expect((await runtime.inspect()).budget).to.include({ tokensToday, costUsdToday });
    });
  }

  it('tells the operator why it pauses for a time, and the asker only that it does', async () => {
    const runtime = await byHand(bot);
    const { messageId } = await ask(me, bot);
    const job = await runtime.claim();
    await refusal(runtime.finish(job, { retryReason: 'Overloaded' }), 'invalid_result');
    await runtime.finish(job, { retryAfterMs: 60_000, retryReason: 'Overloaded' });
    expect(await runtime.inspect()).to.include({ reason: 'quota', pauseNote: 'Overloaded' });
    expect(JSON.stringify(await me.status(messageId)))
      .to.include('paused')
      .and.not.include('Overloaded');
  });

  describe("by a fault at its program's start", () => {
    const crash = (runtime, job, startFault = 'abc') =>
      runtime.fail(job, { message: 'No libfoo', startFault });
    const claimAfterBackoff = async (runtime) => (await server.advanceClock(61_000), runtime.claim());

    for (const [maxAttempts, jobs] of [
      [1, 1],
      [2, 1],
      [1, 3],
      [3, 20],
    ]) {
      it(`pauses at the third in a row, and ${jobs} job(s) lose none of ${maxAttempts} attempt(s)`, async () => {
        const runtime = await byHand(bot, { maxAttempts, ...ceilings });
        await askMany(me, bot, jobs);
        await runtime.counts('queued', jobs);
        for (let n = 0; n < 3; n++) {
          expect((await runtime.inspect()).state).to.not.equal('paused');
          await crash(runtime, await (jobs === 1 ? claimAfterBackoff(runtime) : runtime.claim()));
        }
        const paused = await runtime.inspect();
        expect(paused).to.include({ state: 'paused', reason: 'paused', pauseNote: 'No libfoo' });
        expect(paused.jobs).to.include({ queued: jobs, dead_letter: 0 });
        expect(paused.budget).to.include({ costUsdToday: 0 });

        await bot.runtimes.resume(runtime.id);
        const first = await runtime.claim();
        expect(textOf(first)).to.equal('question 1');
        expect((await runtime.fail(first)).state).to.equal(maxAttempts === 1 ? 'dead_letter' : 'queued');
      });
    }

    it('gives back the attempts that were still running at the pause', async () => {
      const runtime = await byHand(bot, { maxAttempts: 1, concurrency: 5 });
      await askMany(me, bot, 5);
      const jobs = [];
      while (jobs.length < 5) jobs.push(await runtime.claim());
      for (const job of jobs) await crash(runtime, job);
      await bot.runtimes.resume(runtime.id);
      await runtime.finish(await runtime.claim());
      expect((await runtime.inspect()).jobs).to.include({ queued: 4, dead_letter: 0 });
    });

    for (const [what, breakIt] of [
      ['an answer', (runtime, job) => runtime.finish(job)],
      ['another fault', (runtime, job) => crash(runtime, job, 'xyz')],
      ['a lapsed lease', () => server.advanceClock(601_000)],
    ]) {
      it(`counts after all once ${what} breaks the streak`, async () => {
        const runtime = await byHand(bot, { maxAttempts: 1, concurrency: 3 });
        const [first] = await askMany(me, bot, 3);
        const jobs = [await runtime.claim(), await runtime.claim(), await runtime.claim()];
        for (const job of jobs.slice(0, 2)) expect((await crash(runtime, job)).state).to.equal('queued');
        await breakIt(runtime, jobs[2]);
        expect((await me.wait(first.messageId)).state).to.equal('failed');
        expect((await runtime.inspect()).state).to.not.equal('paused');
      });
    }

    it('ends a job that alone causes it, after two pauses', async () => {
      const runtime = await byHand(bot, { maxAttempts: 2 });
      await ask(me, bot);
      let pauses = 0;
      while ((await crash(runtime, await claimAfterBackoff(runtime))).state !== 'dead_letter') {
        if ((await runtime.inspect()).state !== 'paused') continue;
        expect(++pauses).to.be.at.most(2);
        await bot.runtimes.resume(runtime.id);
      }
      expect(pauses).to.equal(2);
    });

    it("reaches the server from a handler's error, in a runtime with the handler's own policy", async () => {
      const handler = () => Promise.reject(new HandlerError('crashed', 'No libfoo', { startFault: 'abc' }));
      const policyIfNew = { maxAttempts: 1, maxHandlerSeconds: 1800 };
      await askMany(me, bot, 3);
      await server.worker(bot, { handler: Object.assign(handler, { policyIfNew }) });
      const runtime = await byHand(bot, undefined, { policy: undefined, policyIfNew: { maxAttempts: 5 } });
      expect((await runtime.heldFor('paused')).policy).to.include(policyIfNew);
      const given = await bot.runtimes.register({ name: 'other', policy: {}, policyIfNew });
      expect(given.policy).to.include({ maxHandlerSeconds: 120 });
    });
  });
});
