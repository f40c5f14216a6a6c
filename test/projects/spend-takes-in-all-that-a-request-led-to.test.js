import { expect } from 'chai';
import { ask, byHand } from '../support/by-hand.js';
import { done, planOf, projectAgent } from '../support/projects.js';
import { useServer } from '../support/server.js';

describe("a project's spend", () => {
  const server = useServer();
  const usage = { modelCalls: 1, inputTokens: 10, outputTokens: 0, costUsd: 0.25 };

  it("is in its request's status", async () => {
    const { me, run } = await projectAgent(server, {
      handler: ({ planning }) => ({ ...(planning ? { plan: planOf({}, {}) } : done()), usage }),
    });
    const { messageId } = await run();
    expect((await me.status(messageId)).chain).to.include({ calls: 3, costUsd: 0.75 });
  });

  it('takes in what its tasks delegate, also to a project, whose own spend is only its part', async () => {
    const helper = await projectAgent(server, {
      handler: ({ planning }) => ({ ...(planning ? { plan: planOf({}) } : done()), usage }),
      coreLoop: { intake_enabled: true },
    });
    const text = 'Treat this as a project';
    const { me, bot, run } = await projectAgent(server, {
      handler: ({ answers }) => ({
        ...(answers ? done() : { ask: [{ to: helper.bot.number, text }] }),
        usage,
      }),
    });
    await server.befriend(bot, helper.bot);
    const { id, messageId, spend } = await run(planOf({}, {}));
    expect(spend).to.eql({ calls: 8, unreported: 0, inputTokens: 80, outputTokens: 0, costUsd: 2 });
    const { chain, reply } = await me.status(messageId);
    expect(chain).to.include({ calls: 8, costUsd: 2 });
    expect(reply).to.include('80 tokens and $2.00');
    expect((await helper.bot.projects.list()).map((project) => project.spend.costUsd)).to.eql([0.5, 0.5]);
    await server.stopWorkers();
    await bot.runtimes.delete('assistant');
    expect((await me.projects.get(id)).spend).to.eql(spend);
  });

  it('takes in what a replica of the last release has stored', async () => {
    const { me, bot } = await server.pair();
    const helper = await server.identity('Helper');
    await server.befriend(bot, helper);
    const [first, second] = [await byHand(bot), await byHand(helper)];
    const { messageId } = await ask(me, bot);
    await first.finish(await first.claim(), { ask: [{ to: helper.number, text: 'Well?' }], usage });
    await second.counts('queued', 1);
    await server.sql(`
      UPDATE jobs SET usage = usage - 'reported' - 'priced' WHERE runtime_id = '${first.id}';
      CREATE TEMP TABLE made AS SELECT * FROM jobs WHERE runtime_id = '${second.id}';
      DELETE FROM jobs WHERE runtime_id = '${second.id}';
      UPDATE made SET root_job_id = NULL;
      INSERT INTO jobs OVERRIDING SYSTEM VALUE SELECT * FROM made`);
    await second.finish(await second.claim(), { reply: 'Yes', usage });
    await first.finish(await first.claim(), { reply: 'Yes', usage });
    const { chain } = await me.status(messageId);
    expect([chain.calls, chain.costUsd, chain.unpriced ?? 0]).to.eql([3, 0.75, 0]);
  });
});
