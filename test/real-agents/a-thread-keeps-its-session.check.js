import { readdirSync, rmSync } from 'node:fs';
import { expect } from 'chai';
import { useServer } from '../support/server.js';
import { agents, useMachine } from './machine.js';
import { tokensOfCall } from './model/server.js';

const sessionFolders = {
  claude: '.claude/projects',
  codex: '.codex/sessions',
  gemini: '.gemini/tmp',
  opencode: '.local/share/opencode',
};

const oneCall = {
  modelCalls: 1,
  inputTokens: tokensOfCall.fresh + tokensOfCall.cached,
  outputTokens: tokensOfCall.output,
};
const timesIn = (call, words) => call.said.join('\n').split(words).length - 1;

describe('a session', () => {
  const server = useServer();
  const current = useMachine();

  async function conversation(agent, flags = []) {
    const machine = current();
    const { me, bot, room } = await server.pair();
    const start = () => machine.worker(bot, ['--agent', agent, ...flags]);
    const send = (text, after) => me.send(room, text, { kind: 'question', replyTo: after?.messageId });
    async function ask(text, after, ...steps) {
      machine.model.script(...steps);
      const question = await send(text, after);
      const status = await me.wait(question.messageId);
      expect(status.reply, JSON.stringify(status)).to.equal(steps.at(-1).say);
      return { ...question, status, call: machine.model.calls.at(-1) };
    }
    return { machine, me, bot, room, start, send, ask };
  }

  for (const agent of agents) {
    it(`of ${agent} outlasts the worker, is charged turn by turn, serves one thread, and is replayed when lost`, async () => {
      const { machine, me, bot, room, start, ask } = await conversation(agent);
      const price = { input: 10, output: 100, cacheRead: 1 };
      machine.cli.file('config/config.yaml', JSON.stringify({ prices: { 'gpt-6.3-astra': price } }));
      const worker = await start();
      expect((await bot.runtimes.inspect('assistant')).policy.maxHandlerSeconds).to.equal(1800);
      const first = await ask('FIRST', undefined, { read: machine.path('notes.txt') }, { say: 'ANSWER ONE' });
      const second = await ask('SECOND', first, { say: 'ANSWER TWO' });
      await worker.stop('SIGKILL');
      await start();
      await me.send(room, 'AN ASIDE', { replyTo: second.messageId });

      const third = await ask('THIRD', second, { say: 'ANSWER THREE' });
      expect(third.call.results.join()).to.include('INSIDE THE FOLDER');
      const told = ['FIRST', 'SECOND', 'AN ASIDE', 'THIRD', 'ANSWER ONE', 'ANSWER TWO'];
      expect(told.map((words) => timesIn(third.call, words))).to.eql([1, 1, 1, 1, 0, 0]);
      expect(third.status.chain).to.include(oneCall);
      expect(third.status.chain.costUsd).to.be.above(0).and.equal(second.status.chain.costUsd);
      if (agent === 'codex') expect(third.status.chain.costUsd).to.equal(0.007);

      const other = await ask('ELSEWHERE', undefined, { say: 'ANSWER FOUR' });
      expect([other.call.results, timesIn(other.call, 'FIRST')]).to.eql([[], 0]);

      rmSync(`${machine.home}/${sessionFolders[agent]}`, { recursive: true });
      const replayed = await ask('FIFTH', third, { say: 'ANSWER FIVE' });
      expect(replayed.call.results).to.eql([]);
      expect(told.map((words) => timesIn(replayed.call, words))).to.eql([1, 1, 1, 1, 1, 1]);
      expect(await bot.runtimes.stats('assistant')).to.include({ claims: 5 });
    });
  }

  it('is used by one attempt at a time, though two workers hold jobs of its thread', async () => {
    const { machine, me, start, send } = await conversation('claude', [
      ...['--access', 'full'],
      ...current().policy({ concurrency: 2 }),
    ]);
    const workers = [await start(), await start()];
    const claims = () => workers.flatMap(({ events }) => events.named('claimed')).length;
    let second;
    machine.model.script(
      async () => {
        second = await send('SECOND', first);
        await Promise.all(workers.map(({ events }) => events.seen('claimed')));
        return { run: 'sleep 2; echo SLOW WORK' };
      },
      { say: 'ANSWER ONE' },
      { say: 'ANSWER TWO' },
    );
    const first = await send('FIRST');
    expect((await me.wait(first.messageId)).reply).to.equal('ANSWER ONE');
    expect((await me.wait(second.messageId)).reply).to.equal('ANSWER TWO');
    expect([claims(), machine.model.calls.at(-1).results]).to.eql([2, ['SLOW WORK']]);
    expect(readdirSync(`${machine.cli.configDir}/sessions`)).to.have.length(1);
  });
});
