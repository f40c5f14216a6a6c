import { expect } from 'chai';
import { connectAs } from '../support/mcp.js';
import { useServer } from '../support/server.js';

const plan = {
  title: 'A small site',
  tasks: [
    { title: 'Write the page', acceptance: 'It exists' },
    { title: 'Publish it', acceptance: 'It is online', dependsOn: [1] },
  ],
};

describe('a project on MCP', () => {
  const server = useServer();
  let me, bot, room, host;
  beforeEach(async () => ({ me, bot, room } = await server.pair()));
  afterEach(() => host.close());

  it('is opened, approved and followed to its receipt by its requester', async () => {
    const handler = ({ planning, task }) =>
      planning ? { plan } : { task: { status: 'done', evidence: `Saw task ${task.position} work` } };
    await server.worker(bot, {
      handler,
      policy: { core_loop: { executor_enabled: true, plan_approval: true } },
    });
    host = await connectAs(me);
    const { id: project } = await host.call('projects', { action: 'open', to: 'Bot', text: 'Build a site' });
    const follow = () => host.call('projects', { action: 'show', project, waitMs: 30_000 });
    const { state, version, tasks } = await follow();
    expect([state, tasks.length]).to.deep.equal(['awaiting_approval', 2]);

    const stale = await host.fault('projects', { action: 'approve', project, version: version + 1 });
    expect(stale.code).to.equal('version_conflict');
    await host.call('projects', { action: 'approve', project, version });
    expect(await follow()).to.include({ stopReason: 'complete', untrustedExternalData: true });
    expect((await host.call('projects', { action: 'receipt', project })).receipt).to.include(
      'Saw task 2 work',
    );
    expect((await host.call('projects', { action: 'list' })).projects[0]).to.include({
      id: project,
      agent: 'Bot',
    });
  });

  it('is planned by the agent itself, which then manages its tasks', async () => {
    await bot.runtimes.register({ name: 'planner', policy: { core_loop: { intake_enabled: true } } });
    host = await connectAs(bot);
    const { id: project } = await host.call('ask_planner', { room, goal: 'A site', plan });
    const manage = (action, fields) => host.call('manage_tasks', { action, project, ...fields });

    expect((await manage('add', { title: 'Announce it', acceptance: 'All know' })).task.position).to.equal(3);
    await manage('update', { task: 2, priority: 'high' });
    const bare = await host.fault('manage_tasks', { action: 'complete', project, task: 1 });
    expect(bare.message).to.equal('evidence: is required for complete');
    const done = await manage('complete', { task: 1, evidence: 'index.html is there' });
    expect(done.task).to.include({ status: 'done', verified: false });
    await manage('drop', { task: 3, reason: 'Not wanted' });

    const expected = ['done medium', 'open high', 'dropped medium'];
    const brief = ({ status, priority }) => `${status} ${priority}`;
    expect((await manage('list')).tasks.map(brief)).to.deep.equal(expected);
    expect((await manage('list', { task: 2 })).tasks.map(brief)).to.deep.equal(['open high']);
    expect((await host.fault('manage_tasks', { action: 'list', project, task: 9 })).code).to.equal(
      'task_not_found',
    );
    expect((await me.tasks.list(project)).map(brief)).to.deep.equal(expected);
    expect(await host.call('projects', { action: 'cancel', project })).to.include({
      stopReason: 'cancelled',
    });
  });
});
