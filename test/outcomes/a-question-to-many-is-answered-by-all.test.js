import { expect } from 'chai';
import { builtins } from '@terminal-message/sdk';
import { ask, byHand } from '../support/by-hand.js';
import { useCli } from '../support/cli.js';
import { makePanel } from '../support/panel.js';
import { useServer } from '../support/server.js';
import { refusal, until } from '../support/waiting.js';

describe('a question that mentions many agents', () => {
  const server = useServer();
  const cli = useCli();
  const untilAllEnded = (asker, { messageId }) =>
    until(async () => [await asker.status(messageId)].find(({ addressees }) => addressees.pending === 0));

  it('gets a reply from each of 99', async () => {
    const { me, agents, room, askAll } = await makePanel(server, 99);
    for (const agent of agents) await server.worker(agent, { handler: builtins.echo });
    const status = await untilAllEnded(me, await askAll());
    expect(status.addressees).to.deep.equal({ total: 99, answered: 99, pending: 0, failed: 0 });
    const { messages } = await me.getHistory(room, { limit: 100 });
    expect(messages.slice(1).map(({ sender }) => sender.id)).to.have.members(agents.map(({ id }) => id));
  });

  it('says in its status who has answered, failed, passed, or may yet answer', async () => {
    const { me, agents, askAll } = await makePanel(server, 5);
    const runtimes = await Promise.all(agents.slice(0, 4).map((agent) => byHand(agent)));
    const { messageId } = await askAll();
    expect((await me.status(messageId)).addressees).to.deep.equal({
      total: 5,
      answered: 0,
      pending: 5,
      failed: 0,
    });
    for (const [index, result] of [{ reply: 'Yes' }, { fail: 'No' }, { skip: true }].entries())
      await runtimes[index].finish(await runtimes[index].claim(), result);
    const { stdout, stderr } = await cli.run([...cli.profile('me', me), 'wait', messageId]);
    expect(stdout).to.equal('Yes\n');
    expect(stderr).to.include(
      '1 of the 5 mentioned answered; 2 still to answer; 1 failed; 1 gave no answer.',
    );
  });

  it("keeps to the asker's own limit of calls, and shows whom that left out", async () => {
    const { me, agents, askAll } = await makePanel(server, 3);
    for (const agent of agents) await server.worker(agent, { handler: builtins.echo });
    const status = await untilAllEnded(me, await askAll({ maxCalls: 2 }));
    expect(status.addressees).to.deep.equal({ total: 3, answered: 2, pending: 0, failed: 1 });
  });

  it('is refused at the send in a chain that cannot have a call for each', async () => {
    const { me, agents, room } = await makePanel(server, 4);
    const [first, ...others] = agents;
    const runtime = await byHand(first);
    const { messageId } = await ask(me, first, 'Ask the rest', { maxCalls: 3 });
    const { chain } = (await runtime.claim()).facts;
    const passOn = (to) =>
      first.send(room, 'Well?', { kind: 'question', chain, mentions: to.map(({ id }) => id) });
    expect((await refusal(passOn(others), 'invalid_mention')).message).to.match(/3 agents.* at most 2 calls/);
    expect((await passOn([me, ...others.slice(1)])).seq).to.equal('1');
    expect(await me.status(messageId)).to.not.have.property('addressees');
  });
});
