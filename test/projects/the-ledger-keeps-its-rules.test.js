import { expect } from 'chai';
import pg from 'pg';
import { planOf, posted, projectAgent } from '../support/projects.js';
import { useServer } from '../support/server.js';
import { refusal, until } from '../support/waiting.js';

describe('the ledger by hand', () => {
  const server = useServer();
  const byHand = () => projectAgent(server, { coreLoop: { intake_enabled: true, executor_enabled: false } });

  it('is worked off in dependency order, with evidence, to a pulse and a receipt', async () => {
    const { me, bot, open } = await byHand();
    const project = await open(planOf({}, { dependsOn: [1] }));
    const { id } = project;
    const third = await bot.tasks.manage({ action: 'add', project: id, title: 'Third', acceptance: 'There' });
    await refusal(me.tasks.complete(id, 2, 'Too early'), 'task_state_conflict');
    await refusal(me.tasks.complete(id, 1, '  '), 'invalid_text');
    await refusal(bot.tasks.manage({ action: 'complete', project: id, task: 1 }), 'invalid_request');
    await refusal(
      bot.tasks.manage({ action: 'update', project: id, task: 1, status: 'done' }),
      'invalid_request',
    );
    await refusal(me.tasks.complete(id, 9, 'Nothing'), 'task_not_found');
    for (const task of [1, 1, 2, third.id]) await me.tasks.complete(id.slice(-8), task, 'Seen');

    const { pulses, receipts } = await posted(me, project);
    expect([pulses.length, receipts.length]).to.eql([1, 1]);
    expect(await me.projects.get(id)).to.include({ stopReason: 'complete', turns: 0 });
    await refusal(me.tasks.add(id, { title: 'Late', acceptance: 'There' }), 'project_state_conflict');
  });

  it('refuses an edit that would make the plan invalid or bring a task back', async () => {
    const { me, open } = await byHand();
    const { id } = await open(planOf({}, { dependsOn: [1] }, ...Array(98).fill({})));
    await me.tasks.drop(id, 3, 'Not needed');
    const before = await me.projects.get(id);
    for (const changes of [{ dependsOn: [2] }, { dependsOn: [101] }, { check: 'unknown' }])
      await refusal(me.tasks.update(id, 1, changes), 'invalid_plan');
    await refusal(me.tasks.add(id, { title: 'The 101st', acceptance: 'There' }), 'invalid_plan');
    await refusal(me.tasks.complete(id, 3, 'After all'), 'task_state_conflict');
    await refusal(me.tasks.update(id, 3, { title: 'Again' }), 'task_state_conflict');
    expect(await me.projects.get(id)).to.eql(before);
  });

  it("is read by the room's members, and changed only by the requester and the agent", async () => {
    const { me, bot } = await byHand();
    const [member, stranger] = [
      await server.identity('Member', 'human'),
      await server.identity('Stranger', 'human'),
    ];
    await server.befriend(me, member);
    const group = await me.rooms.create('Team', { members: [bot.number, member.number] });
    await refusal(me.projects.open(group.id, 'For nobody', { plan: planOf({}) }), 'projects_not_enabled');
    const { id } = await me.projects.open(group.id, 'For the bot', {
      plan: planOf({}),
      mentions: [bot.number],
    });

    expect((await member.projects.list()).map((project) => project.id)).to.eql([id]);
    expect(await member.tasks.list(id)).to.have.length(1);
    const changes = ({ projects, tasks }) => [
      ...['approve', 'reject', 'cancel', 'resume'].map((action) => projects[action](id)),
      tasks.add(id, { title: 'Mine', acceptance: 'There' }),
      tasks.update(id, 1, { title: 'Mine' }),
      tasks.complete(id, 1, 'Mine'),
      tasks.drop(id, 1),
    ];
    const reads = ({ projects }) => [
      projects.get(id),
      projects.get(id.slice(-8)),
      projects.receipt(id),
      projects.turns(id),
    ];
    const allRefused = (calls, code) => Promise.all(calls.map((call) => refusal(call, code)));
    await allRefused(changes(member), 'forbidden');
    await allRefused([...changes(stranger), ...reads(stranger)], 'project_not_found');
    await allRefused(
      changes(server.client((await me.tokens.create({ scopes: ['read'] })).token)),
      'insufficient_scope',
    );
    await member.rooms.leave(group.id);
    await allRefused(reads(member), 'project_not_found');
    expect([await member.projects.list(), await stranger.projects.list()]).to.eql([[], []]);
  });

  it('tells the requester and the agent of a change that posts no message', async () => {
    const { me, bot, open } = await byHand();
    const { id } = await open(planOf({}));
    const listener = new pg.Client(server.databaseUrl);
    await listener.connect();
    try {
      await listener.query('LISTEN tm_api');
      const heard = [];
      listener.on('notification', ({ payload }) => heard.push(...payload.split(' ')));
      await me.tasks.update(id, 1, { priority: 'high' });
      await until(() => heard.includes(`identity:${me.id}`) && heard.includes(`identity:${bot.id}`));
    } finally {
      await listener.end();
    }
  });
});
