import { expect } from 'chai';
import { done, planOf, policyOf, projectAgent, untilStopped } from '../support/projects.js';
import { useServer } from '../support/server.js';
import { until } from '../support/waiting.js';

describe('turns are ordinary jobs', () => {
  const server = useServer();

  it('a question is served between two turns', async () => {
    const agent = await projectAgent(server, {
      async handler({ task }, bot) {
        if (task?.position === 1) {
          await agent.me.send(bot.number, 'Meanwhile?', { kind: 'question' });
          await until(async () => (await bot.runtimes.inspect('assistant')).jobs.queued === 1);
        }
        return task ? done() : { reply: 'Here' };
      },
    });
    await agent.run(planOf({}, {}));
    expect(agent.jobs.map(({ kind }) => kind)).to.eql(['task', 'message', 'task']);
  });

  it('waiting on a quota or on answers is no failed turn, and each turn has a chain of its own', async () => {
    const helper = await server.identity('Helper');
    await server.worker(helper, {
      handler: ({ message }) => ({ reply: message.payload.text.toUpperCase() }),
    });
    const { me, bot, jobs } = await projectAgent(server, {
      coreLoop: { intake_enabled: true, executor_max_task_attempts: 1 },
      handler({ planning, task, answers, state }) {
        if (planning) return { plan: planOf({}, {}, {}) };
        if (jobs.length === 2) return { retryAfterMs: 1 };
        if (answers) return done(`${answers[0].reply} ${state}`);
        return { ask: [{ to: helper.number, text: task.title }], state: task.position };
      },
    });
    await server.befriend(bot, helper);
    await me.ask(bot.number, 'Treat this as a project', { maxCalls: 3, maxHops: 2 });
    const project = await me.projects.get((await me.projects.list())[0].id);
    expect(project).to.include({ stopReason: 'complete', turns: 3 });
    expect(project.tasks.map(({ evidence }) => evidence)).to.eql(['TASK 1 1', 'TASK 2 2', 'TASK 3 3']);
  });

  it('a turn that only ever asks is ended by its chain', async () => {
    const helper = await server.identity('Helper');
    await server.worker(helper, { handler: () => ({ reply: 'Ask again' }) });
    const { me, bot } = await projectAgent(server, {
      coreLoop: { intake_enabled: true, executor_max_task_attempts: 2 },
      handler: ({ planning }) =>
        planning ? { plan: planOf({}) } : { ask: [{ to: helper.number, text: 'Well?' }] },
    });
    await server.befriend(bot, helper);
    const { reply } = await me.ask(bot.number, 'Treat this as a project', { maxCalls: 4 });
    expect(reply).to.include('Stop reason: partial').and.include('Turns: 2.');
  });

  it('dropping the task that waits for a decision withdraws its question, and the project goes on', async () => {
    const { me, room, open, wait } = await projectAgent(server, {
      handler: ({ project, task }) =>
        task.position === 1 ? { ask: [{ to: project.requester, text: 'May I?' }] } : done(),
    });
    const project = await open(planOf({}, {}));
    const question = await until(async () =>
      (await me.getHistory(room)).messages.find(({ payload }) => payload.text === 'May I?'),
    );
    expect(question.replyTo).to.equal(project.messageId);
    await me.tasks.drop(project.id, 1, 'No');
    expect(await wait(project)).to.include({ stopReason: 'partial', turns: 2 });
    expect((await me.status(question.messageId)).state).to.equal('cancelled');
  });

  it("an error is retried within its turn, and the handler's own words reach only the next turn", async () => {
    const { me, bot, jobs, run } = await projectAgent(server, {
      policy: { maxAttempts: 2 },
      handler: ({ task }) =>
        task.lastFailure ? { fail: 'key sk-2 is wrong' } : Promise.reject(new Error('key sk-1')),
    });
    const project = await run(planOf({}));
    expect(jobs.map(({ step, attempt }) => [step, attempt])).to.eql([
      [1, 1],
      [1, 2],
      [2, 1],
    ]);
    expect(jobs[2].task.lastFailure).to.include('sk-1');
    expect(project.tasks[0]).to.include({ status: 'dropped', attempts: 2 });
    expect(
      JSON.stringify([await me.projects.receipt(project.id), await me.projects.turns(project.id)]),
    ).to.not.include('sk-');
    expect((await bot.runtimes.inspect('assistant')).jobs).to.include({
      completed: 1,
      dead_letter: 0,
      failed: 0,
    });
  });

  it('a run that timed out is not repeated if the policy forbids that', async () => {
    const { jobs, run } = await projectAgent(server, {
      policy: { retryOnTimeout: false },
      handlerTimeoutMs: 20,
      handler: untilStopped,
    });
    expect((await run(planOf({}))).tasks[0]).to.include({
      status: 'dropped',
      lastFailure: 'The handler ran out of time.',
    });
    expect(jobs).to.have.length(1);
  });

  it('what a handler recorded in the ledger stands, even if it then fails', async () => {
    const { jobs, run } = await projectAgent(server, {
      async handler({ project, task }, bot) {
        await bot.tasks.complete(project.id, task.id, 'Recorded');
        throw new Error('And then it broke');
      },
    });
    const project = await run(planOf({}, {}));
    expect(project).to.include({ stopReason: 'complete', turns: 2 });
    expect(jobs.map(({ step, task }) => [step, task.position])).to.eql([
      [1, 1],
      [2, 2],
    ]);
  });

  it('a plan on an ordinary turn is refused, not lost', async () => {
    const { me, bot } = await projectAgent(server, {
      policy: { maxAttempts: 1 },
      handler: () => ({ plan: planOf({}) }),
    });
    expect((await me.ask(bot.number, 'Hello')).state).to.equal('failed');
    expect((await bot.runtimes.log('assistant'))[0].lastError).to.include('plan is only for');
  });

  it('a sender whom the policy no longer accepts has their project ended', async () => {
    const { bot, worker, open, wait } = await projectAgent(server);
    await worker.stop();
    const project = await open(planOf({}));
    await bot.runtimes.configure('assistant', {
      version: 1,
      policy: policyOf({}, { allowedSenders: [bot.number] }),
    });
    await server.worker(bot, { handler: () => done() });
    expect(await wait(project)).to.include({ stopReason: 'cancelled', turns: 0 });
  });
});
