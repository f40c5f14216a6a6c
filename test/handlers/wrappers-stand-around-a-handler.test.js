import { expect } from 'chai';
import { trialJob } from '#dist/sdk/handlers/trial-job.js';
import { callWrapped, wrappers } from '#dist/sdk/worker/wrappers.js';

async function resultOf(handler, { facts, around } = {}) {
  const stop = new AbortController();
  const attempt = { job: { ...trialJob('hello', facts), signal: stop.signal }, checks: new Map() };
  return (await callWrapped(attempt, { handler, stop, timeoutMs: 20_000 }, around)).outcome.result;
}

describe('the wrappers around a handler', () => {
  const refused = [{ what: 'run `make`', allow: '--access full' }];
  const sentence = 'The agent was not allowed to run `make` (--access full would allow that).';

  it('take a new one, which changes the job on its way in and the end on its way out', async () => {
    const withLuck = async (attempt, next) => {
      const end = await next({ ...attempt, job: { ...attempt.job, luck: 7 } });
      return { outcome: { ...end.outcome, result: { ...end.outcome.result, refused } } };
    };
    const result = await resultOf(({ luck }) => ({ reply: `Lucky ${luck}.` }), {
      around: [...wrappers, withLuck],
    });
    expect(result).to.eql({ reply: `Lucky 7.\n\n${sentence}` });
  });

  it('say what was refused even if the agent said nothing, and cut no long answer for it', async () => {
    expect(await resultOf(() => ({ refused }))).to.eql({ reply: sentence });
    const replyParts = Array(8).fill('a'.repeat(16_000));
    expect(await resultOf(() => ({ replyParts, refused }))).to.eql({
      replyParts: [...replyParts, `\n\n${sentence}`],
    });
  });

  it("leave what was refused on a project's turn to the receipt", async () => {
    const result = { task: { status: 'open', reason: 'Refused' }, refused };
    expect(await resultOf(() => result, { facts: { task: { id: 't' } } })).to.eql(result);
  });
});
