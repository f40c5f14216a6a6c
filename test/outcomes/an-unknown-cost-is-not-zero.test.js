import { expect } from 'chai';
import { describeStatus } from '#dist/cli/output/questions.js';
import { describeRuntime, describeStats } from '#dist/cli/output/runtimes.js';
import { ask, byHand } from '../support/by-hand.js';
import { done, planOf, projectAgent } from '../support/projects.js';
import { useServer } from '../support/server.js';

describe('usage that is known only in part', () => {
  const server = useServer();
  const tokens = { inputTokens: 10, outputTokens: 5 };

  it('costs a handler neither its reply nor a second run, and shows its cost as unknown', async () => {
    const { me, bot } = await server.pair();
    await server.worker(bot, { handler: () => ({ reply: 'Kept', usage: tokens }) });
    const status = await me.ask(bot.number, 'Hello');
    expect(status.chain).to.include({ calls: 1, costUsd: 0, unpriced: 1 });
    expect(describeStatus(status)).to.include('Kept').and.include('15 tokens, cost unknown');
    expect(describeStats(await bot.runtimes.stats('assistant'))).to.match(/^ +cost +unknown$/m);
    expect(describeRuntime(await bot.runtimes.inspect('assistant'))).to.match(/Cost today +unknown/);
  });

  it('makes a sum a lower bound, where a cost of nothing does not', async () => {
    const { me, bot } = await server.pair();
    const runtime = await byHand(bot);
    const shown = [];
    for (const usage of [{ costUsd: 0 }, { costUsd: 0.25 }, tokens]) {
      await ask(me, bot);
      await runtime.finish(await runtime.claim(), { usage });
      shown.push(/^ +cost +(.*)/m.exec(describeStats(await bot.runtimes.stats(runtime.id)))[1]);
    }
    expect(shown).to.eql(['$0.00', '$0.25', 'at least $0.25']);
  });

  for (const [usage, tokensToday, costUsdToday] of [
    [{ costUsd: 0.25 }, 100, 0.25],
    [{ inputTokens: 10 }, 100, 1],
    [{ inputTokens: 150 }, 150, 1],
    [tokens, 15, 1],
  ]) {
    it(`keeps the reservation for what ${JSON.stringify(usage)} leaves out`, async () => {
      const { me, bot } = await server.pair();
      const policy = { maxTokensPerDay: 1000, reserveTokens: 100, maxCostUsdPerDay: 5, reserveCostUsd: 1 };
      const runtime = await byHand(bot, policy);
      await ask(me, bot);
      await runtime.finish(await runtime.claim(), { usage });
      expect((await runtime.inspect()).budget).to.include({ tokensToday, costUsdToday });
    });
  }

  for (const [costs, words] of [
    [[undefined, undefined], '30 tokens and an unknown cost'],
    [[0.25, undefined], '30 tokens and at least $0.25'],
    [[0.25, 0.25], '30 tokens and $0.50'],
  ]) {
    it(`reads "${words}" in a receipt`, async () => {
      const { me, run } = await projectAgent(server, {
        handler: ({ task }) => ({ ...done(), usage: { ...tokens, costUsd: costs[task.position - 1] } }),
      });
      expect((await me.projects.receipt((await run(planOf({}, {}))).id)).text).to.include(words);
    });
  }
});
