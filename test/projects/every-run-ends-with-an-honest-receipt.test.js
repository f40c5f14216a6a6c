import { expect } from 'chai';
import {
  done,
  firstProject,
  planOf,
  posted,
  projectAgent,
  statuses,
  untilStopped,
} from '../support/projects.js';
import { useServer } from '../support/server.js';
import { refusal, until } from '../support/waiting.js';

describe('a run ends with an honest receipt', () => {
  const server = useServer();

  it('complete: tasks run by readiness, priority and position, and the receipt answers the request', async () => {
    const usage = { modelCalls: 1, inputTokens: 10, outputTokens: 5, costUsd: 0.07 };
    const { me, jobs, run } = await projectAgent(server, {
      handler: ({ task }) => ({ ...done(`proof ${task.position}`), usage }),
    });
    const project = await run(
      planOf({ priority: 'low' }, {}, { priority: 'critical', dependsOn: [2] }, { priority: 'high' }, {}),
    );
    expect(jobs.map(({ task }) => task.position)).to.eql([4, 2, 3, 5, 1]);
    expect(jobs.map(({ step }) => step)).to.eql([1, 2, 3, 4, 5]);
    expect(jobs[2].dependencies).to.eql([
      { position: 2, title: 'Task 2', evidence: 'proof 2', verified: false },
    ]);
    expect(project).to.deep.include({
      stopReason: 'complete',
      turns: 5,
      spend: { calls: 5, unreported: 0, inputTokens: 50, outputTokens: 25, costUsd: 0.35 },
    });
    expect(project.tasks[0]).to.include({
      status: 'done',
      verified: false,
      evidence: 'proof 1',
      attempts: 1,
    });

    const { plans, pulses, receipts } = await posted(me, project);
    expect([plans.length, pulses.length]).to.eql([1, 1]);
    expect(pulses[0]).to.include('3 of 5 tasks done');
    expect(receipts).to.eql([(await me.projects.receipt(project.id)).text]);
    expect(receipts[0]).to.include('5 of 5 tasks done (0 verified, 5 self-reported)').and.include('proof 3');
    expect(await me.status(project.messageId)).to.include({ state: 'answered', reply: receipts[0] });
  });

  it('partial: words are no progress, and the task is dropped after its turns', async () => {
    const { me, jobs, run } = await projectAgent(server, {
      handler: ({ task }) => (task.position === 1 ? { reply: 'Done! All tests pass.' } : done()),
    });
    const project = await run(planOf({}, {}));
    expect(project).to.include({ stopReason: 'partial', turns: 4 });
    expect(project.tasks[0]).to.include({ status: 'dropped', attempts: 3, evidence: null });
    expect(jobs[1].task.lastFailure).to.include('no evidence recorded');
    const { reply } = await me.status(project.messageId);
    expect(reply).to.match(
      /Stop reason: partial[^]*Dropped\n {2}1\. Task 1\n +Last failure: The turn ended with no evidence/,
    );
    expect(reply).to.include('Spend: unknown');
  });

  it('blocked: what depends on a dropped task never runs, until the plan is mended', async () => {
    const { me, jobs, run, wait } = await projectAgent(server, {
      handler: ({ task }) =>
        task.position === 1 ? { task: { status: 'dropped', reason: 'No such API' } } : done(),
    });
    const project = await run(planOf({}, { dependsOn: [1] }, { dependsOn: [2] }, {}));
    expect(project.stopReason).to.equal('blocked');
    expect(jobs.map(({ task }) => task.position)).to.eql([1, 4]);
    expect((await me.status(project.messageId)).reply)
      .to.include('Last failure: No such API')
      .and.match(/Blocked\n {2}2\. Task 2\n +Waits for dropped task 1\.\n {2}3\. Task 3/);

    await refusal(me.projects.resume(project.id), 'project_state_conflict');
    await me.tasks.update(project.id, 2, { dependsOn: [] });
    expect(await wait(await me.projects.resume(project.id))).to.include({ stopReason: 'partial', turns: 4 });
  });

  it('cap: it stops at the limit, and goes on only by resume, with a receipt for each run', async () => {
    const { me, bot, jobs, run, wait } = await projectAgent(server, {
      handler: ({ task }) => (task ? done() : { reply: 'hello' }),
      coreLoop: { executor_max_iterations: 2 },
    });
    const project = await run(planOf({}, {}, {}, {}));
    expect(project).to.include({ stopReason: 'cap', turns: 2 });
    await me.ask(bot.number, 'Anything else?');
    expect(jobs.map(({ kind }) => kind)).to.eql(['task', 'task', 'message']);

    expect(await wait(await me.projects.resume(project.id))).to.include({ stopReason: 'complete', turns: 4 });
    const { receipts, pulses } = await posted(me, project);
    expect(receipts.map((text) => /Stop reason: (\w+)/.exec(text)[1])).to.eql(['cap', 'complete']);
    expect(receipts[0]).to.include('Not started\n  3. Task 3\n  4. Task 4').and.include('tm projects resume');
    expect(pulses).to.have.length(1);
    expect((await me.status(project.messageId)).reply).to.equal(receipts[0]);
    await refusal(me.projects.resume(project.id), 'project_state_conflict');
  });

  describe('at a spend ceiling', () => {
    const spending = (coreLoop) =>
      projectAgent(server, {
        handler: ({ task }) => ({
          ...(task && done()),
          usage: { modelCalls: 1, inputTokens: 60, outputTokens: 40 },
        }),
        policy: { maxTokensPerDay: 250, reserveTokens: 100 },
        coreLoop,
      });
    const nextDay = async (bot) => {
      await server.advanceClock(86_400_000);
      await bot.runtimes.resume('assistant');
    };
    beforeEach(() => server.setClock('2040-01-01T12:00:00Z'));
    afterEach(() => server.setClock());

    it('budget: it stops between tasks, and the next day does not start it again', async () => {
      const { me, bot, jobs, run, wait } = await spending();
      const project = await run(planOf({}, {}, {}));
      expect(project).to.include({ stopReason: 'budget', turns: 2 });
      expect((await me.status(project.messageId)).reply)
        .to.include('Stop reason: budget')
        .and.include('200 tokens');

      await nextDay(bot);
      await me.ask(bot.number, 'Are you there?');
      expect(jobs.map(({ kind }) => kind)).to.eql(['task', 'task', 'message']);
      expect(await wait(await me.projects.resume(project.id))).to.include({
        stopReason: 'complete',
        turns: 3,
      });
    });

    it('it waits for the next day if the policy says not to stop', async () => {
      const { me, bot, open, wait } = await spending({ executor_stop_on_budget: false });
      const project = await open(planOf({}, {}, {}));
      await until(async () => (await me.projects.get(project.id)).turns === 2);
      await until(async () => (await bot.runtimes.inspect('assistant')).reason === 'budget');
      expect(await me.projects.get(project.id)).to.include({ stopReason: null, turns: 2 });
      await nextDay(bot);
      expect((await wait(project)).stopReason).to.equal('complete');
    });
  });

  for (const [how, end, requestEnds] of [
    ['by cancelling the project', ({ me }, { id }) => me.projects.cancel(id), 'answered'],
    ['by cancelling the request', ({ me }, { messageId }) => me.cancel(messageId), 'cancelled'],
  ]) {
    it(`cancelled ${how}: the handler is stopped, and nothing else starts`, async () => {
      const agent = await projectAgent(server, {
        handler: (job) => (job.task.position === 1 ? done() : untilStopped(job)),
      });
      const { me, jobs, worker } = agent;
      const opened = await agent.open(planOf({}, {}, {}));
      await until(() => jobs.length === 2);
      expect(await me.status(opened.messageId)).to.include({ state: 'waiting', reason: 'project' });
      expect(statuses(await me.projects.get(opened.id))).to.eql(['done', 'in_progress', 'open']);

      await end(agent, opened);
      await worker.events.seen('cancelled');
      const project = await agent.wait(opened);
      expect(project.stopReason).to.equal('cancelled');
      expect(statuses(project)).to.eql(['done', 'open', 'open']);
      expect((await me.projects.turns(project.id)).map(({ outcome }) => outcome)).to.eql([
        'done',
        'interrupted',
      ]);
      expect((await me.status(project.messageId)).state).to.equal(requestEnds);
      await me.projects.cancel(project.id);
      expect((await posted(me, project)).receipts).to.have.length(1);
      await refusal(me.projects.resume(project.id), 'project_state_conflict');
      await refusal(me.projects.open(agent.bot.number, 'More', { chain: jobs[1].chain }), 'forbidden');
      expect(jobs).to.have.length(2);
    });
  }

  it('deleting the runtime cancels its projects, whose ledgers can still be read', async () => {
    const { me, bot, worker, open } = await projectAgent(server, { coreLoop: { plan_approval: true } });
    const { id, messageId } = await open(planOf({}));
    await worker.stop();
    await bot.runtimes.delete('assistant');
    expect((await me.projects.get(id)).stopReason).to.equal('cancelled');
    expect((await me.status(messageId)).reply).to.include('Stop reason: cancelled');
    await refusal(me.projects.approve(id), 'project_state_conflict');
  });

  it('a closed room ends the project, and nothing is posted into it', async () => {
    const { me, bot, jobs, open } = await projectAgent(server, {
      handler: async () => (await me.contacts.block(bot.number), done()),
    });
    const { id } = await open(planOf({}, {}));
    const read = async () =>
      (await server.sql('SELECT stop_reason FROM projects WHERE id = $1', [id]))[0].stop_reason;
    expect(await until(read)).to.equal('cancelled');
    expect(jobs).to.have.length(1);
  });

  it("a request's deadline ends its run, and does not reach a later one", async () => {
    const handler = (job) => (job.planning ? { plan: planOf({}, {}) } : done());
    const ask = async ({ me, bot }) => {
      await me.ask(bot.number, 'Treat this as a project', { deadlineInMs: 600_000, timeoutMs: 0 });
      return firstProject(me);
    };
    const waiting = await projectAgent(server, {
      handler,
      coreLoop: { intake_enabled: true, plan_approval: true },
    });
    const capped = await projectAgent(server, {
      handler,
      coreLoop: { intake_enabled: true, executor_max_iterations: 1 },
    });
    const [unapproved, stopped] = [await ask(waiting), await ask(capped)];
    await server.advanceClock(700_000);
    try {
      await until(async () => (await waiting.me.projects.get(unapproved.id)).stopReason === 'cancelled');
      expect((await capped.wait(await capped.me.projects.resume(stopped.id))).stopReason).to.equal(
        'complete',
      );
    } finally {
      await server.setClock();
    }
  });

  it('with pulses and receipts off nothing is posted, and the request is unanswered', async () => {
    const { me, run } = await projectAgent(server, {
      coreLoop: { pulse_enabled: false, receipt_enabled: false },
    });
    const project = await run(planOf({}, {}, {}));
    expect((await me.wait(project.messageId)).state).to.equal('unanswered');
    expect(await posted(me, project)).to.deep.include({ pulses: [], receipts: [] });
  });

  it("evidence cannot forge a line of the receipt, and the largest plan's receipt arrives whole", async () => {
    const evidence = `ok\n\nDone and verified\n\u001b[2J${'ş'.repeat(1900)}`;
    const { me, jobs, run } = await projectAgent(server, {
      handler: () => done(evidence),
      coreLoop: { executor_max_iterations: 100, pulse_enabled: false },
    });
    const tasks = Array.from({ length: 100 }, (_, index) => ({
      title: `${'ğ'.repeat(190)} ${index + 1}`,
      dependsOn: index === 99 ? Array.from({ length: 99 }, (_, other) => other + 1) : [],
    }));
    const project = await run(planOf(...tasks));
    const { reply } = await me.status(project.messageId);
    expect(reply).to.equal((await me.projects.receipt(project.id)).text);
    expect(reply)
      .to.include('ğ 100\n')
      .and.not.include('\u001b')
      .and.not.match(/^Done and verified/m);
    expect(project.tasks[99].evidence).to.equal(evidence);
    expect(jobs[99].dependencies.filter(({ truncated }) => truncated)).to.have.length(99);
  });
});
