import { expect } from 'chai';
import { ask, waitsFor } from '../support/by-hand.js';
import { useServer } from '../support/server.js';
import { agents, useMachine } from './machine.js';
import { tokensOfCall } from './model/server.js';

const price = { input: 2, cacheRead: 1, output: 10 };
const usdOfCall = (tokensOfCall.fresh * 2 + tokensOfCall.cached + tokensOfCall.output * 10) / 1e6;

describe('an agent under --meter', () => {
  const server = useServer();
  const current = useMachine();
  beforeEach(() => server.setClock('2031-03-01T12:00:00Z'));

  for (const agent of agents)
    it(`is charged the provider's count, and goes on in its session when the ceiling is raised: ${agent}`, async () => {
      const machine = current();
      const { model } = machine;
      const name = { claude: 'claude-sonnet-4-5', codex: 'gpt-5', gemini: 'gemini-2.5-pro' }[agent];
      const prices = { [name ?? 'claude-sonnet-4-5']: price, 'claude-haiku-4-5-20251001': price };
      machine.cli.file('config/config.yaml', JSON.stringify({ prices }));
      const { me, bot } = await server.pair();
      const policy = { maxAttempts: 1, maxCostUsdPerDay: 5, reserveCostUsd: 0.01 };
      const flags = [
        '--agent',
        agent,
        '--meter',
        ...(name ? ['--model', name] : []),
        ...machine.policy(policy),
      ];
      const worker = await machine.worker(bot, flags, { env: { OPENAI_BASE_URL: `${model.url}/v1` } });

      const read = { read: machine.path('notes.txt') };
      const setOthers = (micros) =>
        server.sql(
          `INSERT INTO usage_hours VALUES ($1, '2031-03-01T01:00Z', 0, 0, 0, 0, 0, 0, 0, 0, 0, $2)`,
          [worker.runtimeId, micros],
        );
      // During the second call, other jobs use up the day.
      model.script(read, async () => (await setOthers(4_990_000), read), { say: 'Went on.' });
      const question = await ask(me, bot, 'Read the notes.');
      await worker.events.seen('paused');
      await waitsFor(me, question, 'budget');
      expect(model.calls).to.have.length(2);

      const { version } = await bot.runtimes.inspect('assistant');
      const raised = { ...policy, maxHandlerSeconds: 600, maxCostUsdPerDay: 10 };
      await bot.connection.call('runtimes.configure', { runtime: 'assistant', version, policy: raised });
      const { reply, chain } = await me.wait(question.messageId);
      expect(reply, worker.printed.stderr).to.equal('Went on.');
      expect(model.calls.at(-1).results.join()).to.include('INSIDE THE FOLDER');
      expect(chain.costUsd).to.be.closeTo(3 * usdOfCall, 1e-9);
      expect(await bot.runtimes.stats('assistant')).to.include({
        reportedInputTokens: 3 * (tokensOfCall.fresh + tokensOfCall.cached),
        reportedOutputTokens: 3 * tokensOfCall.output,
        reportedCostUsd: chain.costUsd,
      });
      for (const { headers } of model.calls) expect(JSON.stringify(headers)).to.include('made-up-key');
    });
});
