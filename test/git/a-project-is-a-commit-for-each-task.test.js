import { readFileSync, readdirSync } from 'node:fs';
import { expect } from 'chai';
import { gitAgent, useRepos, writeFiles } from '../support/git.js';
import { done, nodeCheck, planOf, policyOf, statuses } from '../support/projects.js';
import { useServer } from '../support/server.js';
import { refusal } from '../support/waiting.js';

describe('a project in a worktree', () => {
  const server = useServer();
  const repos = useRepos();

  /** `turns` has the files that each turn writes, or a function that is that turn's handler. */
  async function project(plan, turns, { protect, coreLoop, worktree, below = '' } = {}) {
    const repo = repos.create({ [`${below}test/ilk test.js`]: 'strict\n' });
    const script = `fs.appendFileSync(${JSON.stringify(repos.path('runs'))}, 'x');
      fs.writeFileSync('coverage.txt', ''); process.exit(fs.existsSync('feature') ? 0 : 1)`;
    const jobs = [];
    const agent = await gitAgent(server, repo.path(below), {
      worktree,
      policy: policyOf(coreLoop),
      checks: { tests: nodeCheck(script, { protect }) },
      handler(job) {
        const turn = turns[jobs.push({ ...job, saw: readdirSync(job.cwd) }) - 1];
        return typeof turn === 'function' ? turn(job, agent) : (writeFiles(job.cwd, turn), done());
      },
    });
    const { me, bot } = agent;
    const { id } = await me.projects.open(bot.number, 'Do the work', { plan });
    const ended = await me.projects.wait(id, { timeoutMs: 55_000 });
    const runs = () => readFileSync(repos.path('runs')).length;
    return { ...agent, repo, jobs, ended, runs, receipt: (await me.projects.receipt(id)).text };
  }
  const subjects = (repo, { branch }) =>
    repo.git('log', '--reverse', '--format=%s', `main..${branch}`).split('\n');

  it('has one commit for each done task, whatever its turns, and a receipt that names them', async () => {
    const { me, repo, ended, receipt, jobs, runs } = await project(undefined, [
      ({ cwd }) => (writeFiles(cwd, { 'planning.txt': '' }), { plan: planOf({ check: 'tests' }, {}, {}) }),
      { 'draft.txt': 'a\n' },
      { feature: 'b\n' },
      async ({ cwd, project: { id }, task }, { bot }) => {
        writeFiles(cwd, { 'docs.txt': '' });
        return (await bot.tasks.complete(id, task.id, 'In the ledger'), {});
      },
      {},
    ]);
    const { changes } = ended;
    expect(ended.stopReason).to.equal('complete');
    expect(new Set(jobs.map(({ cwd }) => cwd)).size).to.equal(1);
    expect(subjects(repo, changes)).to.eql(['Task 1', 'Task 2']);
    expect(repo.changed('main', `${changes.branch}^`)).to.eql(['A draft.txt', 'A feature']);
    expect(repo.changed(`${changes.branch}^`, changes.branch)).to.eql(['A docs.txt']);
    expect(runs(), 'twice for its task, and once at the end').to.equal(3);
    const id = ended.id.slice(-8);
    expect(receipt)
      .to.include(`from ${repo.head().slice(0, 12)} to ${repo.git('rev-parse', changes.branch).slice(0, 12)}`)
      .and.include(`Commit: ${repo.git('rev-parse', `${changes.branch}^`).slice(0, 12)}`)
      .and.include('  feature (+1 -0)')
      .and.include(`tm changes diff ${id}\nTo merge: tm changes merge ${id}`);
    const { reply, replyMessageId } = await me.status(ended.messageId);
    expect(reply).to.equal(receipt);
    for (const name of [id, ended.messageId, replyMessageId])
      expect(await me.changes.get(name)).to.include({
        id: ended.id,
        commit: changes.commit,
        title: 'The work',
      });
  });

  it("runs a check on the commit's files and on what the setup made, not on what the agent has git ignore", async () => {
    const turns = [
      { '.gitignore': 'feature\n', feature: '' },
      { '.gitignore': null, feature: '' },
    ];
    const { ended, jobs } = await project(planOf({ check: 'tests' }), turns);
    expect(jobs[1].task.lastFailure).to.include(
      'ran without what git ignores, since no commit holds it: feature.',
    );
    expect(ended.tasks[0]).to.include({ verified: true, attempts: 2 });
  });

  it('leaves a check the ignored files that the setup made', async () => {
    const worktree = { setup: 'mkdir feature && echo "*" > feature/.gitignore' };
    const { ended } = await project(planOf({ check: 'tests' }), [{ b: '' }], { worktree });
    expect([ended.tasks[0].verified, ended.changes.total.files]).to.eql([true, 1]);
  });

  it('runs no check again if no commit has followed it', async () => {
    const { ended, runs } = await project(planOf({ check: 'tests' }, {}), [{ feature: '' }, {}]);
    expect([ended.stopReason, runs()]).to.eql(['complete', 1]);
  });

  it("rolls a dropped task's changes back, and keeps them under the ref that the receipt names", async () => {
    const { repo, ended, receipt, jobs } = await project(
      planOf({ check: 'tests' }, { check: 'tests' }, {}),
      [{ feature: '' }, { feature: null, 'attempt.txt': '' }, { 'last.txt': '' }],
      { coreLoop: { executor_max_task_attempts: 1 } },
    );
    expect([ended.stopReason, statuses(ended)]).to.eql(['partial', ['done', 'dropped', 'done']]);
    expect(jobs[2].saw).to.have.members(['.git', 'feature', 'test']);
    expect(repo.changed('main', ended.changes.branch)).to.eql(['A feature', 'A last.txt']);
    const [ref] = /refs\/tm\/\S+/.exec(receipt);
    expect(repo.changed(`${ref}^`, ref)).to.eql(['A attempt.txt', 'D feature']);
  });

  it('gives a task its unfinished work back after another has overtaken it', async () => {
    const { repo, ended, jobs } = await project(planOf({}, {}), [
      async ({ cwd, project: { id } }, { me }) => {
        writeFiles(cwd, { 'begun.txt': '' });
        await me.tasks.update(id, 2, { priority: 'high' });
        return { task: { status: 'open', reason: 'More to do' } };
      },
      { 'urgent.txt': '' },
      { 'ended.txt': '' },
    ]);
    const { branch } = ended.changes;
    expect(jobs[1].saw).to.not.include('begun.txt');
    expect(subjects(repo, ended.changes)).to.eql(['Task 2', 'Task 1']);
    expect(repo.changed(`${branch}^`, branch)).to.eql(['A begun.txt', 'A ended.txt']);
  });

  it('ends as regressed when a later commit breaks an earlier check', async () => {
    const { ended } = await project(planOf({ check: 'tests' }, {}), [
      { feature: '' },
      { feature: null, b: '' },
    ]);
    expect(ended.stopReason).to.equal('regressed');
  });

  it('verifies no task that deletes a protected test, until it is put back', async () => {
    const { ended, jobs } = await project(
      planOf({ check: 'tests' }),
      [
        { feature: '', test: null },
        { 'test/ilk test.js': 'strict\n', 'test/new.js': '' },
      ],
      { protect: ['test/**'], below: 'app/' },
    );
    expect(jobs[1].task.lastFailure).to.include('must be put back: test/ilk test.js');
    expect(ended.tasks[0]).to.include({ verified: true, attempts: 2 });
  });

  it('cannot be discarded while it runs', async () => {
    let refused;
    await project(planOf({}, {}), [
      { b: '' },
      async ({ project: { id } }, { me }) => {
        refused = await refusal(me.changes.discard(id), 'project_state_conflict');
        return done();
      },
    ]);
    expect(refused.message).to.include('tm projects cancel');
  });
});
