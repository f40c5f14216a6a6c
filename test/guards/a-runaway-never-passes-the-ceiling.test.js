import { expect } from 'chai';
import { ask, askMany, waitsFor } from '../support/by-hand.js';
import { useCli } from '../support/cli.js';
import { inProject } from '../support/handlers.js';
import { messageEnd, messageStart, prices, providerKey, sse, startProvider } from '../support/provider.js';
import { useServer } from '../support/server.js';
import { until } from '../support/waiting.js';

const runaway = ['--command', '--', process.execPath, inProject('test/guards/programs/runaway.js')];

describe('a program under --meter', function () {
  this.timeout(240_000);
  const server = useServer({ leaseSeconds: 6 });
  const cli = useCli();
  let provider, me, bot, shiftMs;

  async function setClock(time) {
    shiftMs = Date.parse(time) - Date.now();
    await server.setClock(time);
  }

  beforeEach(async () => {
    await setClock('2031-03-01T12:00:00Z');
    provider = await startProvider({ now: () => Date.now() + shiftMs });
    ({ me, bot } = await server.pair());
    cli.file('config/config.yaml', JSON.stringify({ prices }));
  });
  afterEach(() => provider.close());

  function startWorkers(count, policy, program = runaway) {
    const flags = ['--meter', '--policy', cli.file('policy.json', JSON.stringify(policy)), ...program];
    const args = [...cli.profile('bot', bot), 'worker', 'run', 'assistant', ...flags];
    return Promise.all(Array.from({ length: count }, () => cli.ready(args, { env: provider.variables })));
  }

  const fiveDollars = { maxCostUsdPerDay: 5, reserveCostUsd: 0.25, concurrency: 8, maxHandlerSeconds: 600 };
  const untilSpent = () =>
    until(async () => {
      const runtime = await bot.runtimes.inspect('assistant');
      return runtime.reason === 'budget' && runtime.jobs.running === 0 && runtime;
    }, 120_000);

  it('that calls without end from eight workers is billed $4 to $5, and at most $5 a day through kills and midnight', async () => {
    const workers = await startWorkers(8, { ...fiveDollars, maxAttempts: 5 });
    const questions = await askMany(me, bot, 8);
    const { budget, jobs } = await untilSpent();
    expect(provider.billed()).to.be.within(4, 5);
    expect(budget.costUsdToday).to.equal(provider.billed());
    expect(jobs).to.include({ queued: 8, failed: 0, dead_letter: 0 });
    for (const question of questions) await waitsFor(me, question, 'budget');
    expect(await server.sql('SELECT FROM jobs WHERE failures > 0')).to.eql([]);

    // Calls are now slow, so that midnight and the kills find some under way.
    const held = [];
    const finish = (call, response) => response.end(sse([messageStart(call.input), messageEnd(call.output)]));
    provider.answer = (call, response) => held.push(() => finish(call, response));
    await setClock('2031-03-02T23:58:00Z');
    await until(() => held.length > 0, 120_000);
    await Promise.all(workers.slice(0, 3).map((worker) => worker.stop('SIGKILL')));
    await setClock('2031-03-03T00:00:00Z');
    provider.answer = undefined;
    held.forEach((release) => release());
    await until(async () => (await untilSpent()).until.startsWith('2031-03-04'), 120_000);
    expect(provider.billed('2031-03-02')).to.be.within(0.1, 5);
    expect(provider.billed('2031-03-03')).to.be.at.most(5);

    await setClock('2031-03-04T12:00:00Z');
    await until(() => provider.billed('2031-03-04') > 1, 120_000);
    await Promise.all(workers.slice(3, 6).map((worker) => worker.stop('SIGKILL')));
    const last = await untilSpent();
    expect(last.budget.costUsdToday).to.be.within(provider.billed('2031-03-04'), 5);
  });

  it('is given a token and no key, under any name, and the token dies with the attempt', async () => {
    const script = 'console.log(JSON.stringify(process.env))';
    const names = 'ANTHROPIC_API_KEY,OPENAI_API_KEY,COPY';
    const args = ['worker', 'try', '--meter', '--env', names, '--command', 'Hi', '--', process.execPath];
    const env = { ...provider.variables, COPY: `Bearer ${providerKey}` };
    const { result } = await cli.json([...args, '-e', script], { env });
    expect(result.reply).not.to.include(providerKey);
    const given = JSON.parse(result.reply);
    expect(given.ANTHROPIC_API_KEY).to.match(/^tm-meter-/);
    const late = await fetch(given.ANTHROPIC_BASE_URL).catch((error) => error.cause.code);
    expect(late).to.equal('ECONNREFUSED');
  });

  it('fails alone at maxCostUsdPerJob, and the next job still runs', async () => {
    await startWorkers(1, { maxCostUsdPerJob: 1 });
    for (const times of [1, 2]) {
      const { messageId } = await ask(me, bot);
      expect((await me.wait(messageId)).state).to.equal('failed');
      expect(provider.billed()).to.be.within(0.7 * times, times);
    }
    const [{ lastError, attempts }] = await bot.runtimes.log('assistant');
    expect(lastError).to.include('maxCostUsdPerJob');
    expect(attempts).to.equal(1);
  });

  it('is held to a ceiling on tokens in the same way', async () => {
    await startWorkers(1, { maxTokensPerDay: 200_000, reserveTokens: 1000 });
    await ask(me, bot);
    await provider.events.seen('call');
    const { budget } = await untilSpent();
    const tokens = provider.calls.reduce((sum, { input, output }) => sum + input + output, 0);
    expect(tokens).to.be.within(160_000, 200_000).and.to.equal(budget.tokensToday);
  });

  it('does not start with no key, and says which ceilings still apply', async () => {
    const env = Object.fromEntries(Object.keys(provider.variables).map((name) => [name, '']));
    const args = [...cli.profile('bot', bot), 'worker', 'run', 'assistant', '--meter', ...runaway];
    const { code, message } = await cli.failure(args, { env: { ...env, ANTHROPIC_AUTH_TOKEN: '' } });
    expect(code).to.equal('invalid_config');
    expect(message).to.match(/subscription login.*ceilings on calls and tokens still apply/);
    expect(await server.sql('SELECT FROM runtimes WHERE agent_id = $1', [bot.id])).to.eql([]);
  });
});
