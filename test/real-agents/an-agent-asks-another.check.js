import { expect } from 'chai';
import { useServer } from '../support/server.js';
import { agents, useMachine } from './machine.js';

describe('with --talks-to and no sandbox', () => {
  const server = useServer();
  const current = useMachine();

  for (const agent of agents)
    it(`${agent} is told how to ask, and does so as itself, unasked, in its job's chain`, async () => {
      const machine = current();
      const [{ me, bot }, reviewer] = [await server.pair(), await server.identity('reviewer')];
      await server.befriend(bot, reviewer);
      await server.worker(reviewer, {
        handler: ({ message: { sender, payload } }) => ({ reply: `${sender.number} sent ${payload.text}` }),
      });
      await machine.worker(bot, ['--agent', agent, '--talks-to', 'reviewer']);
      machine.model.script(
        ({ said }) => ({ run: `cat notes.txt | ${/\S+ ask reviewer/.exec(said.join('\n'))[0]} --stdin` }),
        { say: 'Done.' },
      );
      const { reply, chain } = await me.ask(bot.number, 'Have it reviewed.', { timeoutMs: 100_000 });
      expect([reply, chain.calls]).to.eql(['Done.', 2]);
      expect(machine.model.calls.at(-1).results.join()).to.include(`${bot.number} sent INSIDE THE FOLDER`);
    });
});
