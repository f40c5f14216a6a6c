import { expect } from 'chai';
import { useServer } from '../support/server.js';
import { agents, useMachine } from './machine.js';
import { quotaResetsAt } from './model/parts.js';

const subscription = { ANTHROPIC_API_KEY: undefined, CLAUDE_CODE_OAUTH_TOKEN: 'made-up-login' };

const untilResumed = (words) => (runtime) => {
  expect(runtime.pauseNote).to.include(words);
  expect(runtime).not.to.have.property('until');
};

const holds = {
  key: untilResumed('login or key'),
  account: untilResumed('account'),
  strange: untilResumed('The moon is in the wrong phase'),
  overload({ until, pauseNote }) {
    expect(pauseNote).to.include('overloaded');
    expect(Date.parse(until) - Date.now()).to.be.below(60_000);
  },
  quota({ until }, agent) {
    // The other two do not pass the provider's time on.
    const expected = ['claude', 'codex'].includes(agent) ? quotaResetsAt * 1000 : Date.now() + 15 * 60_000;
    expect(Date.parse(until)).to.be.closeTo(expected, 30_000);
  },
};

describe("a provider's refusal", () => {
  const server = useServer();
  const current = useMachine();

  for (const agent of agents)
    for (const [refuse, check] of Object.entries(holds))
      it(`of the kind "${refuse}", as ${agent} reports it, holds 20 jobs and charges nothing`, async () => {
        const machine = current();
        const { me, bot, room } = await server.pair();
        const questions = [];
        while (questions.length < 20) questions.push(await me.send(room, 'Anyone?', { kind: 'question' }));
        machine.model.script({ refuse });
        const policy = machine.policy({ maxAttempts: 1, maxCostUsdPerDay: 6, reserveCostUsd: 2 });
        const env = agent === 'claude' && refuse === 'quota' ? subscription : {};
        const { events } = await machine.worker(bot, ['--agent', agent, ...policy], { env });
        const attempts = refuse === 'strange' ? 3 : 1;
        await events.seen(refuse === 'strange' ? 'failed' : 'paused', attempts);

        const runtime = await bot.runtimes.inspect('assistant');
        check(runtime, agent);
        expect(events.named('claimed')).to.have.length(attempts);
        for (const { messageId } of questions)
          expect(await me.status(messageId)).to.include({ state: 'waiting', reason: 'paused' });
        expect(runtime.budget.costUsdToday).to.equal(0);

        machine.model.script({ say: 'Back.' });
        await bot.runtimes.resume('assistant');
        // The policy allows one attempt, so a job that had lost any could not be answered now.
        const refused = events.named('claimed').slice(0, attempts);
        const { jobKey } = await events.seen('completed');
        expect(refused.map((claim) => claim.jobKey)).to.include(jobKey);
        expect((await bot.runtimes.inspect('assistant')).jobs).to.include({ dead_letter: 0, failed: 0 });
      });

  it('is seen in a program that has no login at all', async () => {
    const env = { ANTHROPIC_API_KEY: undefined, OPENAI_API_KEY: undefined, GEMINI_API_KEY: undefined };
    const machine = current();
    for (const agent of agents) {
      const { result, told } = await machine.try(['--agent', agent], { env });
      expect(result?.pause, told).to.match(new RegExp(`login or key.*Run "${agent}`));
    }
  });

  it('in the middle of the work is charged what was spent, and no more', async () => {
    const machine = current();
    machine.model.script({ read: machine.path('notes.txt') }, { refuse: 'key' });
    const { result, told } = await machine.try(['--agent', 'claude']);
    expect(result.pause, told).to.include('login or key');
    // Whether the cost is the program's own depends on whether it got to say so before it was stopped.
    const { estimated, ...figures } = result.usage;
    expect(figures).to.eql({ modelCalls: 1, inputTokens: 1100, outputTokens: 50, costUsd: 0.0016 });
  });

  for (const agent of ['claude', 'codex'])
    it(`is not seen in a prompt that is too long for ${agent}, which is the job's own fault`, async () => {
      const machine = current();
      const { me, bot, room } = await server.pair();
      machine.model.script({ refuse: 'context' });
      await machine.worker(bot, ['--agent', agent, ...machine.policy({ maxAttempts: 1 })]);
      const { messageId } = await me.send(room, 'Very long', { kind: 'question' });
      expect((await me.wait(messageId)).state).to.equal('failed');
      expect((await bot.runtimes.inspect('assistant')).state).to.equal('idle');
    });
});
