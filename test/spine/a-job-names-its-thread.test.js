import { expect } from 'chai';
import { ask, byHand } from '../support/by-hand.js';
import { useServer } from '../support/server.js';

describe("a job's threadId", () => {
  const server = useServer();

  it("is its thread's first message, also for a follow-up and for the exit of its command", async () => {
    const { me, bot } = await server.pair();
    const runtime = await byHand(bot);
    const answerNext = async () => {
      const job = await runtime.claim();
      return { ...job.facts, ...(await runtime.finish(job, { reply: 'Yes' })) };
    };
    const { messageId } = await ask(me, bot);
    const first = await answerNext();
    await ask(me, bot, 'And then?', { replyTo: first.replyMessageId });
    const followUp = await answerNext();
    const exit = { sessionId: 'abcd1234', name: 'build', status: 'completed', exitCode: 0 };
    await bot.connection.call('exits.post', { ...exit, chain: followUp.chain });
    const woken = await answerNext();
    expect([first, followUp, woken].map(({ threadId }) => threadId)).to.eql(Array(3).fill(messageId));

    const other = await ask(me, bot);
    expect((await answerNext()).threadId).to.equal(other.messageId);
  });
});
