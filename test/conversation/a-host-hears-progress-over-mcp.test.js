import { expect } from 'chai';
import { byHand } from '../support/by-hand.js';
import { connectAs } from '../support/mcp.js';
import { useServer } from '../support/server.js';
import { until } from '../support/waiting.js';

describe("a host on MCP, with a person's profile", () => {
  const server = useServer({ leaseSeconds: 600 });
  let host;
  after(() => host.close());

  it("hears a job's progress, and cannot approve in the person's name", async () => {
    const { me, bot, room } = await server.pair();
    const queue = await byHand(bot, { approvers: [me.number], showSteps: true });
    host = await connectAs(me);
    const heard = [];
    const asking = host.call(
      'ask',
      { to: bot.number, text: 'Go' },
      { onprogress: ({ message }) => heard.push(message) },
    );
    const job = await queue.claim();
    await queue.progress(job, 1, [{ type: 'step', title: 'Run make' }]);
    await until(() => heard.includes('running: Run make'));

    await queue.askPerson(job, 1, { action: { kind: 'run', command: 'make' } });
    const open = await host.call('wait', { messageId: job.facts.message.messageId, waitMs: 0 });
    expect(open).to.include({ state: 'waiting', reason: 'person', untrustedExternalData: true });
    expect(open.running.step).to.equal('Run make');
    const [{ messageId: replyTo }] = await me.requests.list();
    expect((await host.fault('send', { to: room, text: 'allow', replyTo })).code).to.equal('forbidden');
    expect(await me.requests.list()).to.have.length(1);
    await queue.finish(job, { reply: 'Done' });
    expect((await asking).reply).to.equal('Done');
  });
});
