import { expect } from 'chai';
import pg from 'pg';
import { done, firstProject, planOf, policyOf, posted, projectAgent } from '../support/projects.js';
import { useServer } from '../support/server.js';
import { refusal, until } from '../support/waiting.js';

const request = 'Build a small app for tracking invoices';

describe('a request is planned or answered, never swallowed', () => {
  const server = useServer();
  const withPlanner = (planner, options) =>
    projectAgent(server, {
      handler: (job, bot) => (job.planning ? planner(job, bot) : job.task ? done() : { reply: 'As chat' }),
      coreLoop: { intake_enabled: true },
      ...options,
    });

  it('with the defaults work is answered as chat, and no statement writes or reads a ledger', async () => {
    const { me, bot } = await server.pair();
    const jobs = [];
    await server.worker(bot, { handler: (job) => (jobs.push(job), { reply: 'As chat' }) });
    const statements = [];
    const { query } = pg.Client.prototype;
    pg.Client.prototype.query = function (config, ...rest) {
      statements.push(config.text ?? config);
      return query.call(this, config, ...rest);
    };
    const answer = await me.ask(bot.number, request).finally(() => (pg.Client.prototype.query = query));
    expect(answer.reply).to.equal('As chat');
    expect(jobs[0]).to.include({ kind: 'message' }).and.not.have.any.keys('planning', 'task', 'project');
    expect(statements.some((text) => text.includes('INSERT INTO attempts'))).to.equal(true);
    expect(
      statements.filter((text) => /(FROM|INTO) (projects p|projects SELECT|tasks)|checks/.test(text)),
    ).to.eql([]);
    await refusal(me.projects.open(bot.number, request), 'projects_not_enabled');
  });

  it('work is planned and shown as a tree, and chat is answered', async () => {
    const { me, bot, jobs } = await withPlanner(
      () => ({ plan: planOf({ dependsOn: [2] }, { check: 'tests' }) }),
      {
        checks: { tests: { command: ['true'] } },
      },
    );
    expect((await me.ask(bot.number, 'How do I build a small app')).reply).to.equal('As chat');
    expect((await me.ask(bot.number, request)).reply).to.include('Stop reason: complete');
    expect(jobs.map(({ kind, step }) => `${kind} ${step}`)).to.eql([
      'message 1',
      'plan 1',
      'task 2',
      'task 3',
    ]);
    expect(jobs[1].planning).to.eql({ checks: ['tests'] });
    const { plans } = await posted(me, await firstProject(me));
    expect(plans[0]).to.include('└─ [ ] 2. Task 2 (check: tests)\n   └─ [ ] 1. Task 1\n');
  });

  it('plain text becomes a project too, under the trigger for it', async () => {
    const { me, bot } = await withPlanner(() => ({ plan: planOf({}) }), { policy: { triggers: ['direct'] } });
    await me.send(bot.number, 'STOK TAKİBİ İÇİN BİR UYGULAMA GELİŞTİR');
    expect((await posted(me, await firstProject(me))).receipts).to.have.length(1);
  });

  for (const [what, planner, cause] of [
    ['skips', () => ({ skip: true })],
    ['returns nothing', () => ({})],
    ['fails for good', () => ({ fail: 'No planner here' }), 'No planner here'],
    ['gives a cycle', () => ({ plan: planOf({ dependsOn: [2] }, { dependsOn: [1] }) }), 'invalid_plan'],
    ['gives too many tasks', () => ({ plan: planOf(...Array(101).fill({})) }), 'limit of 100'],
    ['answers as on a task', () => done(), 'invalid_result'],
    ['keeps throwing', () => Promise.reject(new Error('Out of order')), 'Out of order'],
  ]) {
    it(`if the planner ${what}, the request gets its ordinary turn and no project is left`, async () => {
      const policy = { maxAttempts: what === 'keeps throwing' ? 1 : 3 };
      const { me, bot, jobs } = await withPlanner(planner, { policy });
      expect((await me.ask(bot.number, request, { maxCalls: 1 })).reply).to.equal('As chat');
      expect(jobs.map(({ kind }) => kind)).to.eql(['plan', 'message']);
      expect(await me.projects.list()).to.eql([]);
      if (cause) expect((await bot.runtimes.log('assistant'))[0].lastError).to.include(cause);
    });

    it(`if the planner ${what} under plan_approval, the request fails and gets no ordinary turn`, async () => {
      const policy = { maxAttempts: what === 'keeps throwing' ? 1 : 3 };
      const coreLoop = { intake_enabled: true, plan_approval: true };
      const { me, bot, jobs } = await withPlanner(planner, { policy, coreLoop });
      expect(await me.ask(bot.number, request)).to.include({ state: 'failed', reason: 'invalid_plan' });
      expect(jobs.map(({ kind }) => kind)).to.eql(['plan']);
      expect((await me.projects.list()).map(({ state }) => state)).to.eql(['unplanned']);
    });
  }

  it('what the agent was refused is kept once, within bounds, and is in the receipt', async () => {
    const publish = { what: 'run `npm publish`', allow: '--access full' };
    const edits = Array.from({ length: 20 }, (_, n) => ({
      what: `edit ${n}`.padEnd(999, '.'),
      allow: '--access edit',
    }));
    const { me, run } = await projectAgent(server, {
      handler: ({ task }) => ({ ...done(), refused: task.position < 3 ? [publish] : edits }),
    });
    const { id, refused } = await run(planOf({}, {}, {}));
    expect(refused.map(({ what }) => what.length)).to.eql([17, ...Array(19).fill(200)]);
    expect((await me.projects.receipt(id)).text).to.include(
      'The agent was not allowed to run `npm publish` (--access full would allow that), nor to edit 0',
    );
  });

  it('a plan in prose is delivered, and no task is invented from it', async () => {
    const { me, bot, open, wait } = await withPlanner(() => ({ reply: '1. Think\n2. Type' }));
    expect((await me.ask(bot.number, request)).reply).to.equal('1. Think\n2. Type');
    expect(await me.projects.list()).to.eql([]);
    const project = await wait(await open());
    expect(project).to.deep.include({ state: 'unplanned', tasks: [] });
    expect((await me.wait(project.messageId)).reply).to.equal('1. Think\n2. Type');
  });

  it('an invalid plan is refused whole, naming its tasks, and leaves nothing behind', async () => {
    const { me, room, open } = await projectAgent(server);
    for (const [plan, fault] of [
      [
        planOf({ dependsOn: [2] }, { dependsOn: [3] }, { dependsOn: [2] }),
        /next: task 2 \("Task 2"\), task 3 \("Task 3"\)\.$/,
      ],
      [planOf({}, { dependsOn: [2] }), /task 2 \("Task 2"\) depends on itself/],
      [
        planOf({ dependsOn: [0] }, { dependsOn: [3] }),
        /Task 1"\) depends on 0.*Task 2"\) depends on 3, but positions run from 1 to 2/,
      ],
      [planOf({ check: 'rm -rf' }), /Task 1"\) names the unknown check "rm -rf"/],
      [planOf({}, { priority: 'urgent' }), /task 2 \("Task 2"\).*priority/],
      [planOf(...Array(101).fill({})), /limit of 100/],
      [planOf(), /tasks/],
    ]) {
      expect((await refusal(open(plan), 'invalid_plan')).message).to.match(fault);
    }
    expect([await me.projects.list(), (await me.getHistory(room)).messages]).to.eql([[], []]);
  });

  it('open passes the filters of a question, goes to one runtime only, and is idempotent by its key', async () => {
    const { me, bot, wait } = await projectAgent(server);
    const other = await server.worker(bot, { name: 'other', handler: () => ({ reply: 'Me too' }) });
    const open = (plan) => me.projects.open(bot.number, request, { plan, key: 'once' });
    const [first, second] = await Promise.all([open(planOf({})), open(planOf({}))]);
    expect(second.id).to.equal(first.id);
    await refusal(open(planOf({}, {})), 'idempotency_conflict');
    await wait(first);
    await me.ask(bot.number, 'A question after it');
    await other.events.seen('completed');
    expect(await bot.runtimes.log('other')).to.have.length(1);

    const stranger = await server.identity('Stranger', 'human');
    await refusal(stranger.projects.open(bot.number, request), 'contact_required');
    const picky = await projectAgent(server, { policy: { allowedSenders: [stranger.number] } });
    await refusal(picky.open(planOf({})), 'projects_not_enabled');
  });

  it('with the executor off a plan waits, and runs once it is turned on', async () => {
    const coreLoop = { intake_enabled: true, executor_enabled: false };
    const { me, bot, jobs, open, wait } = await projectAgent(server, { coreLoop });
    const project = await open(planOf({}));
    expect((await bot.runtimes.inspect('assistant')).jobs).to.include({ suspended: 1, queued: 0 });
    expect([jobs, (await me.status(project.messageId)).reason]).to.eql([[], 'project']);
    const conflict = await refusal(bot.runtimes.register({ name: 'assistant', policy: policyOf() }));
    expect(conflict.message).to.include('executor_enabled is false, not true');
    await bot.runtimes.configure('assistant', { version: 1, policy: policyOf() });
    expect((await wait(project)).stopReason).to.equal('complete');
  });

  describe('ask_planner', () => {
    const asking = (more, options) =>
      withPlanner(() => ({ plan: planOf({}, {}) }), {
        ...options,
        async handler({ planning, task, message, chain }, bot) {
          if (planning || task) return planning ? { plan: planOf({}, {}) } : done();
          const { conversationId: room, messageId } = message;
          const { state } = await bot.projects.askPlanner({
            room,
            messageId,
            goal: 'Tidy up',
            chain,
            ...more,
          });
          return { reply: state };
        },
      });

    it('gives an agent a planning turn in the middle of a conversation, and reports to that thread', async () => {
      const { me, bot, room, jobs } = await asking();
      const { reply, messageId } = await me.ask(bot.number, 'Could you tidy up?');
      const project = await firstProject(me);
      expect([reply, project.stopReason, project.requester.id]).to.eql(['planning', 'complete', me.id]);
      expect(jobs[1].message.payload.text).to.equal('Tidy up');
      expect((await me.getThread(room, messageId)).messages.at(-1).payload.text).to.match(/^Receipt/);
    });

    it("stores the agent's own plan, which it cannot approve", async () => {
      const { me, bot } = await asking({ plan: planOf({}) }, { coreLoop: { plan_approval: true } });
      expect((await me.ask(bot.number, 'Could you tidy up?')).reply).to.equal('awaiting_approval');
      const { id } = await until(async () => (await me.projects.list())[0]);
      await refusal(bot.projects.approve(id), 'forbidden');
      await refusal(
        bot.projects.askPlanner({ room: bot.id, goal: 'For myself', plan: planOf({}) }),
        'forbidden',
      );
      await refusal(me.projects.askPlanner({ room: bot.number, goal: 'As a person' }), 'agent_required');
    });
  });
});
