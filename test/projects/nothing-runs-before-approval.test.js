import { expect } from 'chai';
import { done, planOf, posted, projectAgent, statuses } from '../support/projects.js';
import { useServer } from '../support/server.js';
import { refusal, until } from '../support/waiting.js';

const extra = { title: 'Extra', acceptance: 'It is there' };

describe('nothing runs before approval', () => {
  const server = useServer();

  /** `turns` gives the positions that the handler has had, after a question that would have queued behind any other. */
  async function approving(onTask = () => done(), options) {
    const handler = (job, bot) => (job.task ? onTask(job, bot) : {});
    const agent = await projectAgent(server, { handler, coreLoop: { plan_approval: true }, ...options });
    async function turns() {
      await agent.me.ask(agent.bot.number, 'Anything?');
      return agent.jobs.flatMap(({ task }) => task?.position ?? []);
    }
    return { ...agent, turns };
  }

  it('the plan is written and shown, and runs only once its requester approves', async () => {
    const { me, bot, open, wait, turns } = await approving();
    const project = await open(planOf({}));
    expect(project).to.include({ state: 'awaiting_approval', stopReason: null });
    expect((await posted(me, project)).plans[0]).to.include(`approve ${project.id.slice(-8)} --version 1`);
    await refusal(bot.projects.approve(project.id), 'forbidden');
    await refusal(bot.projects.resume(project.id), 'project_state_conflict');
    await refusal(bot.tasks.complete(project.id, 1, 'Done anyway'), 'task_state_conflict');
    expect(await turns()).to.eql([]);
    expect((await wait(await me.projects.approve(project.id))).stopReason).to.equal('complete');
  });

  it('a rejected plan never runs, and leaves the request unanswered', async () => {
    const { me, open, turns } = await approving();
    const project = await me.projects.reject((await open(planOf({}))).id);
    expect(project.state).to.equal('rejected');
    expect((await me.wait(project.messageId)).state).to.equal('unanswered');
    await refusal(me.projects.approve(project.id), 'project_state_conflict');
    expect([await turns(), (await posted(me, project)).receipts]).to.eql([[], []]);
  });

  it('an approval is of one version', async () => {
    const { me, bot, open } = await approving();
    const { id } = await open(planOf({}));
    await bot.tasks.update(id, 1, { acceptance: 'Anything goes' });
    await refusal(me.projects.approve(id, { version: 1 }), 'version_conflict');
  });

  for (const [edit, change] of Object.entries({
    add: (tasks, id) => tasks.add(id, extra),
    update: (tasks, id) => tasks.update(id, 2, { title: 'Something else' }),
    drop: (tasks, id) => tasks.drop(id, 3),
  })) {
    it(`an edit (${edit}) voids the approval: the turn ends, and no other starts`, async () => {
      const { me, open, wait, turns } = await approving(async ({ project, task }, bot) => {
        if (task.position === 1) await change(bot.tasks, project.id);
        return done();
      });
      const project = await me.projects.approve((await open(planOf({}, {}, {}))).id);
      await until(async () => (await me.projects.get(project.id)).turns === 1);
      expect(await turns()).to.eql([1]);
      expect(await me.projects.get(project.id)).to.include({ state: 'awaiting_approval', version: 2 });
      expect((await posted(me, project)).plans[1])
        .to.include('voids its approval')
        .and.include('--version 2');
      expect((await wait(await me.projects.approve(project.id, { version: 2 }))).state).to.equal('stopped');
    });
  }

  it('a turn that is already queued does not start after an edit, but a change of nothing is no edit', async () => {
    const { me, bot, open, turns } = await approving();
    await bot.runtimes.pause('assistant');
    const { id } = await me.projects.approve((await open(planOf({}))).id);
    expect((await me.tasks.update(id, 1, { title: 'Task 1' })).project.state).to.equal('active');
    await me.tasks.add(id, extra);
    await bot.runtimes.resume('assistant');
    expect(await turns()).to.eql([]);
  });

  it('nor does a turn go on after its question, and it keeps the answer for when it does', async () => {
    const { me, bot, room, open, wait, turns } = await approving(({ project, answers }) =>
      answers ? done(answers[0].reply) : { ask: [{ to: project.requester, text: 'Which colour?' }] },
    );
    const project = await me.projects.approve((await open(planOf({}))).id);
    const question = await until(async () =>
      (await me.getHistory(room)).messages.find(({ payload }) => payload.text === 'Which colour?'),
    );
    await bot.tasks.update(project.id, 1, { acceptance: 'Any colour' });
    await me.send(room, 'Blue', { replyTo: question.messageId });
    await until(
      async () => (await server.sql('SELECT FROM projects WHERE id = $1 AND parked', [project.id]))[0],
    );
    expect(await turns()).to.eql([1]);
    const { tasks } = await wait(await me.projects.approve(project.id));
    expect([statuses({ tasks }), tasks[0].evidence]).to.eql([['done'], 'Blue']);
  });
});
