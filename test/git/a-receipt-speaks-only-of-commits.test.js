import { chmodSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { gitAgent, useRepos, writeFiles } from '../support/git.js';
import { done, planOf, policyOf, statuses } from '../support/projects.js';
import { useServer } from '../support/server.js';
import { refusal } from '../support/waiting.js';

describe('in a worktree, a receipt speaks only of what is committed', () => {
  const server = useServer();
  const repos = useRepos();
  const shell = (line, more) => ({ command: ['sh', '-c', line], ...more });
  const writing =
    (files, result = done()) =>
    ({ cwd }) => (writeFiles(cwd, files), result);

  /** `turns` has the handler of each attempt. */
  async function start(repo, turns, { coreLoop, policy, ...options } = {}) {
    const jobs = [];
    const agent = await gitAgent(server, repo.top, {
      policy: policyOf({ executor_max_task_attempts: 1, ...coreLoop }, policy),
      handler: (job) => turns[jobs.push(job) - 1](job, agent),
      ...options,
    });
    const open = (plan) => agent.me.projects.open(agent.bot.number, 'Do the work', { plan });
    const run = async (plan) => agent.me.projects.wait((await open(plan)).id, { timeoutMs: 55_000 });
    return { ...agent, jobs, open, run };
  }

  describe('tasks.complete', () => {
    async function completeAndCrash({ cwd, project, task }, { bot }) {
      writeFiles(cwd, { 'lost.txt': '' });
      await bot.tasks.complete(project.id, task.id, 'I wrote lost.txt');
      throw new Error('Crash');
    }

    for (const [what, retry, task, policy] of [
      ['is the last', undefined, {}, { maxAttempts: 1 }],
      ['has a retry that claims nothing', () => ({}), {}],
      ['has a retry that claims nothing, and a check that passes anyway', () => ({}), { check: 'any' }],
    ])
      it(`counts for nothing in an attempt that crashes and ${what}`, async () => {
        const options = { policy, checks: { any: shell('true') } };
        const { run } = await start(repos.create(), [completeAndCrash, retry], options);
        const ended = await run(planOf(task));
        expect([ended.stopReason, statuses(ended)]).to.eql(['partial', ['dropped']]);
      });

    it("is refused for a task that is not the attempt's own", async () => {
      let refused;
      const { run } = await start(repos.create(), [
        async ({ project }, { bot }) => {
          refused = await refusal(bot.tasks.complete(project.id, 2, 'This too'), 'task_state_conflict');
          return { fail: 'No' };
        },
        writing({ 'b.txt': '' }),
      ]);
      expect((await run(planOf({}, {}))).tasks[1].evidence).to.equal('I did it');
      expect(refused.message).to.include('only in its own turn');
    });
  });

  it('a project whose commits were discarded cannot be resumed without them', async () => {
    const coreLoop = { executor_max_iterations: 1 };
    const { me, run } = await start(repos.create(), [writing({ 'b.txt': '' })], { coreLoop });
    const { id, stopReason } = await run(planOf({}, {}));
    expect(stopReason).to.equal('cap');
    await me.changes.discard(id);
    expect((await refusal(me.projects.resume(id), 'project_state_conflict')).message).to.include('discarded');
  });

  describe('a check does not see', () => {
    const ignoring = () => {
      const repo = repos.create({ '.gitignore': 'deps\nlocal\n' });
      repo.write({ 'local/env': 'mine\n' });
      return repo;
    };
    const worktree = {
      setup: 'mkdir -p deps made && echo a > deps/lib && echo a > made/lib',
      copy: ['local/env'],
    };

    for (const path of ['deps/lib', 'deps/new', 'made/lib', 'local/env', 'local/new'])
      it(`what the agent wrote to ${path}, among what setup and copy brought`, async () => {
        const checks = {
          tests: shell(`test -e deps/lib -a -e local/env || exit 9; grep -qs pass ${path} || exit 1`),
        };
        const { run } = await start(ignoring(), [writing({ [path]: 'pass\n' })], { worktree, checks });
        expect((await run(planOf({ check: 'tests' }))).tasks[0].lastFailure).to.include('exit code 1');
      });

    it('what an earlier check wrote', async () => {
      const checks = { first: shell('echo pass > a.txt'), second: shell('grep -q pass a.txt') };
      const turns = [writing({}), writing({ 'a.txt': 'pass\n' }), writing({ 'a.txt': 'fail\n' })];
      const { run } = await start(repos.create(), turns, { checks });
      expect((await run(planOf({ check: 'first' }, { check: 'second' }, {}))).stopReason).to.equal(
        'regressed',
      );
    });

    it("the user's checkout, though its command names a file there in full", async () => {
      const repo = repos.create({ 'test.sh': '#!/bin/sh\nexit 3\n' });
      chmodSync(repo.path('test.sh'), 0o755);
      repo.commit({});
      repo.write({ 'test.sh': '#!/bin/sh\n' });
      const checks = { a: { command: [repo.path('test.sh')] }, b: { command: ['sh', repo.path('test.sh')] } };
      const { run } = await start(repo, [writing({}), writing({})], { checks });
      const { tasks } = await run(planOf({ check: 'a' }, { check: 'b' }));
      expect(tasks.map(({ lastCheck }) => lastCheck.exitCode)).to.eql([3, 3]);
    });

    it('an ignored file that the handler returns, which is sent all the same', async () => {
      const turn = writing({ 'deps/report.txt': 'x' }, { ...done(), files: ['deps/report.txt'] });
      const { run, jobs } = await start(ignoring(), [turn], { checks: { tests: shell('test ! -e deps') } });
      expect([(await run(planOf({ check: 'tests' }))).stopReason, jobs.length]).to.eql(['complete', 1]);
    });
  });

  it('the setup runs again only after a change to what it made, and a task that breaks it can mend that', async () => {
    const setup = `echo >> '${repos.path('runs')}'; mkdir deps; touch deps/lib; test ! -e broken`;
    const turns = [
      writing({ b: '' }),
      writing({ 'deps/lib': 'x', broken: '' }),
      writing({ broken: null, c: '' }),
    ];
    const { run, jobs } = await start(repos.create({ '.gitignore': 'deps\n' }), turns, {
      worktree: { setup },
      checks: { tests: shell('test -e deps/lib') },
      coreLoop: { executor_max_task_attempts: 2 },
    });
    expect((await run(planOf({ check: 'tests' }, { check: 'tests' }))).progress.verified).to.equal(2);
    expect(jobs[2].task.lastFailure).to.include('The setup failed with exit code 1');
    expect(readFileSync(repos.path('runs'))).to.have.length(3);
  });

  it('a check that would look at another folder than the worktree is not offered, and the operator is told', async () => {
    const repo = repos.create();
    const checks = {
      outside: shell('true', { cwd: repos.path('.') }),
      checkout: shell(`cd '${repo.top}' && true`),
      beside: shell(`test ! -e '${repo.top}-2'`),
    };
    const { open, run, worker } = await start(repo, [writing({})], { checks });
    const warnings = worker.events
      .named('warning')
      .map(({ message }) => message)
      .join('\n');
    for (const check of ['outside', 'checkout']) {
      await refusal(open(planOf({ check })), 'invalid_plan');
      expect(warnings).to.include(`The check "${check}" is not offered`);
    }
    expect((await run(planOf({ check: 'beside' }))).progress.verified).to.equal(1);
  });

  it('a check fails if its folder has become a link that leads out of the worktree', async () => {
    const repo = repos.create({ 'app/a.txt': '' });
    function link({ cwd }) {
      rmSync(join(cwd, 'app'), { recursive: true });
      symlinkSync(repo.path('app'), join(cwd, 'app'));
      return done();
    }
    const { run } = await start(repo, [link], {
      checks: { tests: shell('true', { cwd: repo.path('app') }) },
    });
    expect(statuses(await run(planOf({ check: 'tests' })))).to.eql(['dropped']);
  });
});
