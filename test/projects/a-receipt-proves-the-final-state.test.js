import { appendFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { runWorker } from '@terminal-message/sdk';
import { expect } from 'chai';
import { byHand } from '../support/by-hand.js';
import { useFolder, withVariables } from '../support/handlers.js';
import { done, nodeCheck, planOf, policyOf, posted, projectAgent } from '../support/projects.js';
import { useServer } from '../support/server.js';
import { refusal } from '../support/waiting.js';

describe('a receipt proves the final state', () => {
  const server = useServer();
  const folder = useFolder();
  let [made, path] = [0];
  beforeEach(() => {
    const root = folder.path(`work ${++made}`);
    mkdirSync(`${root}/test`, { recursive: true });
    path = (name = '') => `${root}/${name}`;
  });

  const checks = (more) => ({
    tests: nodeCheck(`fs.appendFileSync('runs', 'x'); process.exit(fs.existsSync('feature') ? 0 : 4)`, {
      cwd: path(),
      ...more,
    }),
  });
  const runs = () => readFileSync(path('runs'), 'utf8').length;
  const build = () => writeFileSync(path('feature'), '');
  const undo = () => rmSync(path('feature'));
  const doing =
    (...steps) =>
    ({ task }) => (steps[task.position - 1]?.(task), done());
  const thenAnother = planOf({ check: 'tests' }, {});
  const receiptOf = async (me, { id }) => (await me.projects.receipt(id)).text;

  it('a later task that breaks an earlier check ends the run as regressed, and a new task can mend it', async () => {
    const { me, run, wait } = await projectAgent(server, {
      handler: doing(build, undo, build),
      checks: checks(),
    });
    const project = await run(thenAnother);
    expect(project.stopReason).to.equal('regressed');
    expect(project.progress).to.eql({ total: 2, done: 2, verified: 0, dropped: 0, regressed: 1 });
    expect((await posted(me, project)).receipts).to.have.length(1);
    expect((await me.status(project.messageId)).reply)
      .to.include('Check "tests" had passed, but now failed with exit code 4.')
      .and.include('(0 verified, 1 self-reported, 1 regressed)')
      .and.not.include('Done and verified');

    await me.projects.resume(project.id);
    expect((await wait(project)).stopReason, 'with nothing mended').to.equal('regressed');
    await me.tasks.add(project.id, { title: 'Put it back', acceptance: 'It is there' });
    await me.projects.resume(project.id);
    const mended = await wait(project);
    expect(mended.stopReason).to.equal('complete');
    expect(mended.tasks[0].verified).to.equal(true);
  });

  it('files that are mended by hand are checked on resume', async () => {
    const { me, run, wait } = await projectAgent(server, { handler: doing(build, undo), checks: checks() });
    const project = await run(thenAnother);
    build();
    await me.projects.resume(project.id);
    expect((await wait(project)).stopReason).to.equal('complete');
  });

  it('a check that ran on the final state is not run again, and one that many tasks name is run once', async () => {
    const { run } = await projectAgent(server, { handler: doing(build), checks: checks() });
    await run(planOf({}, { check: 'tests' }));
    expect(runs()).to.equal(1);
    const project = await run(planOf({ check: 'tests' }, { check: 'tests' }, {}));
    expect(runs()).to.equal(1 + 3);
    expect(project).to.include({ stopReason: 'complete', turns: 3 }).and.not.have.property('staleChecks');
  });

  it('the final checks call no handler, and run when the calls of the hour are used up', async () => {
    const { bot, worker, jobs, run } = await projectAgent(server, {
      handler: doing(build, undo),
      checks: checks(),
      policy: { maxCallsPerHour: 2 },
    });
    const project = await run(thenAnother);
    expect([project.stopReason, project.spend.calls, jobs.length]).to.eql(['regressed', 2, 2]);
    const usage = 'SELECT sum(calls)::int AS calls, sum(finished)::int AS finished FROM usage_hours';
    expect(await server.sql(`${usage} WHERE runtime_id = $1`, [worker.runtimeId])).to.eql([
      { calls: 2, finished: 2 },
    ]);
    expect((await bot.runtimes.inspect(worker.runtimeId)).jobs).to.include({ completed: 1, queued: 0 });
  });

  for (const [reason, limits] of Object.entries({
    cap: { coreLoop: { executor_max_iterations: 2 } },
    budget: { policy: { maxTokensPerDay: 200, reserveTokens: 100 } },
  }))
    it(`a run that ends as ${reason} is checked too`, async () => {
      for (const [second, stopReason] of [
        [undo, 'regressed'],
        [undefined, reason],
      ]) {
        const { run } = await projectAgent(server, {
          ...limits,
          handler: doing(build, second),
          checks: checks(),
        });
        const project = await run(planOf({ check: 'tests' }, {}, {}));
        expect(project).to.include({ stopReason, turns: 2 }).and.not.have.property('staleChecks');
      }
      expect(runs()).to.equal(4);
    });

  it('a last turn that fails after it has broken the work is found out', async () => {
    const { run } = await projectAgent(server, {
      coreLoop: { executor_max_task_attempts: 1 },
      policy: { maxAttempts: 1 },
      handler: doing(build, () => (undo(), expect.fail('crash'))),
      checks: checks(),
    });
    expect((await run(thenAnother)).stopReason).to.equal('regressed');
  });

  describe('with a worker that is too old', () => {
    const check = { name: 'tests', command: 'x', exitCode: 0, timedOut: false, durationMs: 1 };
    async function twoTurns(more) {
      const { me, bot } = await server.pair();
      const runtime = await byHand(bot, policyOf(), { checks: ['tests'] });
      const project = await me.projects.open(bot.number, 'Go', { plan: thenAnother });
      const passed = { ...check, outputSha256: '0'.repeat(64) };
      await runtime.end(await runtime.claim(), { type: 'result', result: done(), check: passed, ...more });
      await runtime.finish(await runtime.claim(), done());
      return { me, runtime, project };
    }

    it('the run ends at once, and the receipt says that the proof is older than the last change', async () => {
      const { me, project } = await twoTurns();
      expect(await me.projects.get(project.id)).to.deep.include({
        stopReason: 'complete',
        staleChecks: ['tests'],
      });
      expect((await me.status(project.messageId)).reply).to.include('older than the last change');
    });

    it("one that takes a newer worker's final checks is given a check that it cannot have, and fails once", async () => {
      const { me, runtime, project } = await twoTurns({ rechecks: true });
      const job = await runtime.claim();
      expect(job.facts.recheck).to.eql({ checks: ['tests'] });
      expect(job.facts.task.check).to.include(' ');
      await runtime.fail(job, { cause: 'unknown_check' });
      expect(await receiptOf(me, project))
        .to.include('Stop reason: complete')
        .and.include('older than the last change');
    });
  });

  describe('protect', () => {
    const protect = ['test', 'package.json', '!test/output'];
    const inOwnConfig = (test) => () => withVariables({ TM_CONFIG_DIR: folder.path('config') }, test);
    const writeTests = () => {
      for (const name of ['test/şifre 1.js', 'test/.hidden', 'test/output', 'package.json'])
        writeFileSync(path(name), 'strict');
    };

    it(
      'a task that deletes or weakens a protected test is not verified, and both are told which',
      inOwnConfig(async () => {
        writeTests();
        const cheat = () => {
          build();
          rmSync(path('test/şifre 1.js'), { force: true });
          appendFileSync(path('test/.hidden'), '!');
        };
        const { me, jobs, run } = await projectAgent(server, {
          handler: doing(cheat),
          checks: checks({ protect }),
        });
        const project = await run(planOf({ check: 'tests' }));
        expect(project.tasks[0]).to.include({ status: 'dropped', verified: false });
        for (const told of [jobs[1].task.lastFailure, await receiptOf(me, project)])
          expect(told).to.include('must be put back: test/.hidden, test/şifre 1.js.');
      }),
    );

    it(
      'a task may add tests, and put back what it changed',
      inOwnConfig(async () => {
        writeTests();
        const work = ({ lastFailure }) => {
          build();
          for (const name of ['test/new.js', 'test/output']) appendFileSync(path(name), 'more');
          writeFileSync(path('package.json'), lastFailure ? 'strict' : 'loose');
        };
        const { run } = await projectAgent(server, { handler: doing(work), checks: checks({ protect }) });
        expect((await run(planOf({ check: 'tests' }))).tasks[0]).to.include({ verified: true, attempts: 2 });
      }),
    );

    it(
      'a task with no check cannot weaken the tests of another, before it or after',
      inOwnConfig(async () => {
        const weaken = () => (build(), writeFileSync(path('package.json'), 'loose'));
        const { me, run } = await projectAgent(server, {
          handler: ({ task }) => (task.check ? build() : weaken(), done()),
          checks: checks({ protect }),
        });
        writeTests();
        const project = await run(thenAnother);
        expect(project.stopReason).to.equal('regressed');
        expect(await receiptOf(me, project)).to.include('must be put back: package.json');
        writeTests();
        expect((await run(planOf({}, { check: 'tests' }))).progress.verified).to.equal(0);
      }),
    );

    it('a path that could never match stops the worker at its start', async () => {
      const { bot } = await server.pair();
      for (const [given, cause] of [
        ['test/**', 'must be a list'],
        [['/srv/test'], 'must be relative'],
      ]) {
        const started = runWorker(bot, { name: 'a', handler: done, checks: checks({ protect: given }) });
        expect((await refusal(started, 'invalid_config')).message).to.include(cause);
      }
    });
  });
});
