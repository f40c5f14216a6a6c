import {
  builtins,
  createCommandHandler,
  createProcessHandler,
  createThreadHandler,
} from '@terminal-message/sdk';
import { expect } from 'chai';
import { tmScript, useCli } from '../support/cli.js';
import { inProject, lineIn, pythonPath, useFolder, withVariables } from '../support/handlers.js';
import { isAlive, untilGone } from '../support/liveness.js';
import { useServer } from '../support/server.js';
import { until } from '../support/waiting.js';

describe('a handler that asks other agents', () => {
  const server = useServer();
  const cli = useCli();
  const folder = useFolder();

  async function expertOf(bot, name, handler) {
    const expert = await server.identity(name);
    const room = await server.befriend(bot, expert);
    const worker = handler && (await server.worker(expert, { handler }));
    return { expert, room, worker };
  }

  const delegatingTo = ({ number }) =>
    createProcessHandler({
      command: pythonPath(),
      args: [inProject('test/handlers/programs/delegate.py'), number],
    });

  /** A process that never answers, with a grandchild. */
  function hanging() {
    const file = folder.path('pids');
    const handler = createProcessHandler({
      command: '/bin/sh',
      args: ['-c', `sleep 600 & echo $$ $! > ${file}; wait`],
    });
    return { handler, pids: async () => (await lineIn(file)).split(' ') };
  }

  /** A stock agent that forwards its prompt with `tm ask`, logs the outcome, and fails with no answer. */
  function forwarding(from, to, log = '/dev/null') {
    const script = `TM_CONFIG_DIR='${cli.configDir}' "$@" --json ask ${to.number} --stdin >> ${log}`;
    return {
      command: 'sh',
      args: ['-c', script, 'sh', process.execPath, tmScript, ...cli.profile(from.name, from)],
    };
  }

  it('gets every outcome in the order asked, from a thread', async () => {
    const { me, bot } = await server.pair();
    await expertOf(bot, 'Loud', builtins.uppercase);
    await expertOf(bot, 'Broken', () => ({ fail: 'no' }));
    await expertOf(bot, 'Plain', builtins.echo);
    await withVariables({ EXPERTS: 'Plain, Broken, Loud' }, async () => {
      const handler = await createThreadHandler(inProject('examples/agents/delegating-coordinator.mjs'));
      await server.worker(bot, { handler });
      expect((await me.ask(bot.number, 'hello')).reply).to.equal(
        'Plain: hello\nBroken: (failed)\nLoud: HELLO',
      );
    });
  });

  it('keeps its state over several steps, from a process', async () => {
    const { me, bot } = await server.pair();
    const { expert } = await expertOf(bot, 'Loud', builtins.uppercase);
    const { events } = await server.worker(bot, { handler: delegatingTo(expert) });
    expect((await me.ask(bot.number, 'hello')).reply).to.equal('STEP 1, STEP 2');
    expect(events.named('claimed').map(({ step, attempt }) => [step, attempt])).to.eql([
      [1, 1],
      [2, 1],
      [3, 1],
    ]);
  });

  it('is cancelled together with the running process of the agent that it asked', async () => {
    const { me, bot } = await server.pair();
    const slow = hanging();
    const { expert, room, worker } = await expertOf(bot, 'Slow', slow.handler);
    const { events } = await server.worker(bot, { handler: delegatingTo(expert) });
    const { messageId } = await me.send(bot.number, 'hello', { kind: 'question' });
    const pids = await slow.pids();
    expect(pids.map(isAlive)).to.eql([true, true]);

    await me.cancel(messageId);
    await worker.events.seen('cancelled');
    await untilGone(...pids);
    const [asked] = (await bot.getHistory(room)).messages;
    expect((await bot.status(asked.messageId)).state).to.equal('cancelled');
    expect(events.named('claimed')).to.have.length(1);
    expect(worker.events.named('claimed')).to.have.length(1);
  });

  it('is cancelled while it runs `tm ask`, and so is the question that it asked', async () => {
    const { me, bot } = await server.pair();
    const { expert, room } = await expertOf(bot, 'Absent');
    const { events } = await server.worker(bot, { handler: createCommandHandler(forwarding(bot, expert)) });
    const { messageId } = await me.send(bot.number, 'hello', { kind: 'question' });
    const asked = await until(async () => (await bot.getHistory(room)).messages[0]);

    await me.cancel(messageId);
    await events.seen('cancelled');
    expect((await bot.wait(asked.messageId)).state).to.equal('cancelled');
  });

  describe('in a ring of three --command programs', () => {
    /** Returns the first asker's outcome, and that of the question which closed the ring. */
    async function askRing(startAgent, options) {
      const me = await server.identity('Me', 'human');
      const ring = [await server.identity('a'), await server.identity('b'), await server.identity('c')];
      await server.befriend(me, ring[0]);
      const log = folder.path('outcomes');
      for (const [index, agent] of ring.entries()) {
        const next = ring[(index + 1) % ring.length];
        await server.befriend(agent, next);
        await startAgent(agent, forwarding(agent, next, log));
      }
      const first = await me.ask(ring[0].number, 'Pass it on', options);
      return { first, last: JSON.parse(await lineIn(log)) };
    }

    it('stops as soon as the question comes back to an agent whose only slot waits for it', async () => {
      const policy = ['--policy', cli.file('policy.json', '{"maxAttempts": 1}')];
      const { first, last } = await askRing(({ name }, { command, args }) =>
        cli.ready([
          '--profile',
          name,
          'worker',
          'run',
          'ring',
          ...policy,
          '--command',
          '--',
          command,
          ...args,
        ]),
      );
      expect([first.state, first.chain.calls]).to.eql(['failed', 3]);
      expect(last).to.include({ state: 'failed', reason: 'chain_limit' });
    });

    it("stops at the first asker's limit of hops when there are slots to spare", async () => {
      async function startTwoWorkers(agent, program) {
        const options = {
          handler: createCommandHandler(program),
          policy: { concurrency: 2, maxAttempts: 1 },
        };
        await server.worker(agent, options);
        await server.worker(agent, options);
      }
      const { first, last } = await askRing(startTwoWorkers, { maxHops: 4 });
      expect([first.state, first.chain.calls]).to.eql(['failed', 4]);
      expect(last).to.include({ state: 'failed', reason: 'chain_limit' });
    });
  });
});
