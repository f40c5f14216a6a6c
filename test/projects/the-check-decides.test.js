import { createHash } from 'node:crypto';
import { existsSync, writeFileSync } from 'node:fs';
import { runWorker } from '@terminal-message/sdk';
import { expect } from 'chai';
import { lineIn, useFolder, withVariables } from '../support/handlers.js';
import { done, nodeCheck, planOf, policyOf, projectAgent, untilStopped } from '../support/projects.js';
import { useServer } from '../support/server.js';
import { refusal, until } from '../support/waiting.js';

describe("the operator's check decides", () => {
  const server = useServer();
  const folder = useFolder();
  const failing = { tests: nodeCheck(`console.error(['secret', 'output'].join('-')); process.exit(3)`) };
  const checked = planOf({ check: 'tests' });
  const once = { coreLoop: { executor_max_task_attempts: 1 }, policy: { maxAttempts: 1 } };

  it('a handler that claims success while its check fails gets the task dropped, and the receipt says so', async () => {
    const { me, bot, room, jobs, run } = await projectAgent(server, {
      handler: () => done('All tests pass'),
      checks: failing,
    });
    const project = await run(checked);
    expect(project).to.include({ stopReason: 'partial', turns: 3 });
    expect(project.tasks[0]).to.include({ status: 'dropped', verified: false, evidence: null, attempts: 3 });
    expect((await me.status(project.messageId)).reply)
      .to.include('claimed that it was done, but the check "tests" failed with exit code 3')
      .and.not.include('All tests pass');

    expect(jobs[0].task.lastFailure).to.equal(undefined);
    expect(jobs[1].task.lastFailure).to.include('exit code 3').and.include('secret-output');
    expect((await bot.tasks.list(project.id))[0].lastCheck).to.include({
      exitCode: 3,
      tail: 'secret-output',
      outputSha256: createHash('sha256').update('secret-output\n').digest('hex'),
    });
    const seenByRequester = [project, await me.projects.turns(project.id), await me.getHistory(room)];
    expect(JSON.stringify(seenByRequester)).to.not.include('secret-output');
  });

  it('a task is verified once its check passes, and the check gets no credential', async () => {
    const file = folder.path('fixed');
    const script = `process.exit(fs.existsSync(${JSON.stringify(file)}) && !process.env.TM_TOKEN ? 0 : 1)`;
    const { jobs, run } = await projectAgent(server, {
      handler: ({ task }) => (task.lastFailure && writeFileSync(file, ''), done()),
      checks: { tests: nodeCheck(script) },
    });
    const project = await withVariables({ TM_TOKEN: 'x' }, () =>
      run(planOf({ check: 'tests' }, { dependsOn: [1] })),
    );
    expect(project.tasks.map(({ verified, attempts }) => [verified, attempts])).to.eql([
      [true, 2],
      [false, 1],
    ]);
    expect(jobs[2].dependencies[0].verified).to.equal(true);
  });

  it('a claim through manage_tasks is checked like any other', async () => {
    const claims = [];
    const { run } = await projectAgent(server, {
      ...once,
      checks: { ...failing, lint: nodeCheck('') },
      async handler({ project, task }, bot) {
        claims.push(
          await bot.tasks.manage({ action: 'complete', project: project.id, task: task.id, evidence: 'Yes' }),
        );
        return {};
      },
    });
    const { tasks } = await run(planOf({ check: 'tests' }, { check: 'lint' }, {}));
    expect(claims.map(({ status }) => status)).to.eql(['in_progress', 'in_progress', 'done']);
    expect(tasks.map(({ status, verified, evidence }) => [status, verified, evidence])).to.eql([
      ['dropped', false, null],
      ['done', true, 'Yes'],
      ['done', false, 'Yes'],
    ]);
  });

  it("a handler cannot supply the check's result, nor be done without evidence", async () => {
    const passed = {
      name: 'tests',
      command: 'x',
      exitCode: 0,
      timedOut: false,
      durationMs: 1,
      outputSha256: '0'.repeat(64),
    };
    const forgeries = [
      { ...done(), check: passed },
      { task: { ...done().task, verified: true } },
      { task: { status: 'done' } },
      done(' \n\u200b '),
    ];
    const { worker, run } = await projectAgent(server, {
      ...once,
      checks: failing,
      handler: ({ task }) => forgeries[task.position - 1],
    });
    const project = await run(planOf({ check: 'tests' }, { check: 'tests' }, {}, {}));
    expect(project.progress).to.include({ done: 0, dropped: 4 });
    await worker.events.seen('failed', 4);
    expect(worker.events.named('failed').map(({ cause }) => cause)).to.eql(Array(4).fill('invalid_result'));
  });

  it('outside its turn nobody can complete a checked task, and its agent can never take the check away', async () => {
    const { me, bot, worker, open } = await projectAgent(server, {
      checks: { ...failing, easy: nodeCheck('') },
    });
    await worker.stop();
    const { id } = await open(checked);
    for (const client of [me, bot]) await refusal(client.tasks.complete(id, 1, 'Trust me'), 'check_required');
    for (const check of [null, 'easy']) await refusal(bot.tasks.update(id, 1, { check }), 'forbidden');
    await me.tasks.update(id, 1, { check: null });
    expect(await bot.tasks.complete(id, 1, 'Trust me')).to.include({ status: 'done', verified: false });
  });

  it('the server takes no claim on a checked task from a worker that ran no check', async () => {
    const { me, bot, worker, open } = await projectAgent(server, { ...once, checks: failing });
    await worker.stop();
    const { id } = await open(checked);
    const { runtimeId } = worker;
    const { job } = await bot.connection.call('jobs.claim', { runtimeId, waitMs: 30_000 });
    await bot.connection.call('jobs.finish', {
      runtimeId,
      lease: job.lease,
      outcome: { type: 'result', result: done() },
    });
    expect((await me.tasks.list(id))[0].lastFailure).to.include('was not run');
  });

  it('a check that hangs, floods or cannot start fails, and one is run only after a claim', async () => {
    const ran = folder.path('ran');
    const { bot, run } = await projectAgent(server, {
      ...once,
      handler: ({ task }) => (task.check === 'unclaimed' ? {} : done()),
      checks: {
        hangs: nodeCheck('setInterval(() => {}, 1000)', { timeoutSec: 0.2 }),
        floods: nodeCheck(
          `process.stdout.write(Buffer.alloc(5e6, 0xff)); console.log('\\0the end'); process.exitCode = 1`,
        ),
        missing: { command: ['./not-there'] },
        unclaimed: nodeCheck(`fs.writeFileSync(${JSON.stringify(ran)}, '')`),
      },
    });
    const { id } = await run(
      planOf(...['hangs', 'floods', 'missing', 'unclaimed'].map((check) => ({ check }))),
    );
    const [hangs, floods, missing] = await bot.tasks.list(id);
    expect(hangs.lastFailure).to.include('timed out');
    expect(floods.lastCheck.tail).to.match(/^\?{3000,4000}the end$/);
    expect(missing.lastCheck.tail).to.include('ENOENT');
    expect(existsSync(ran)).to.equal(false);
  });

  it('stopping the worker ends a running check, and costs the task nothing', async () => {
    const pidFile = folder.path('pid');
    const script = `fs.writeFileSync(${JSON.stringify(pidFile)}, process.pid + '\\n'); setInterval(() => {}, 1000)`;
    const { me, bot, worker, open, wait } = await projectAgent(server, {
      ...once,
      checks: { tests: nodeCheck(script) },
    });
    const opened = await open(checked);
    const pid = Number(await lineIn(pidFile));
    await worker.stop();
    expect(() => process.kill(pid, 0)).to.throw('ESRCH');
    expect((await me.projects.get(opened.id)).turns).to.equal(0);
    await server.worker(bot, { handler: () => done(), checks: { tests: nodeCheck('') } });
    expect((await wait(opened)).tasks[0]).to.include({ verified: true, attempts: 1 });
  });

  it('a claim that comes only as the time runs out is a timeout, so it cannot be repeated for ever', async () => {
    const { me, bot } = await server.pair();
    const handler = Object.assign((job) => untilStopped(job).then(() => done()), { runsLong: true });
    const policy = policyOf(once.coreLoop, once.policy);
    await server.worker(bot, { handler, policy, handlerTimeoutMs: 20, checks: { tests: nodeCheck('') } });
    const { id } = await me.projects.open(bot.number, 'Go', { plan: checked });
    expect((await me.projects.wait(id)).tasks[0].lastFailure).to.include('ran out of time');
  });

  it('a worker that lacks the check does not call its handler', async () => {
    const { bot, worker, open, wait } = await projectAgent(server, { ...once, checks: failing });
    await worker.stop();
    const opened = await open(checked);
    const other = await server.worker(bot, { handler: () => expect.fail('called'), checks: {} });
    expect((await other.events.seen('failed')).cause).to.equal('unknown_check');
    expect((await wait(opened)).stopReason).to.equal('partial');
  });

  it('the server hears only the names, and a mistyped check stops the worker at its start', async () => {
    const { bot, worker } = await projectAgent(server, { checks: failing });
    const row = await until(
      async () => (await server.sql('SELECT * FROM runtimes WHERE id = $1', [worker.runtimeId]))[0],
    );
    expect(row.checks).to.eql(['tests']);
    expect(JSON.stringify(row)).to.not.include('secret');
    for (const [command, cause] of [
      ['npm test', 'must be a list'],
      [['npm test'], 'no program "npm test"'],
    ]) {
      const started = runWorker(bot, { name: 'other', handler: () => ({}), checks: { tests: { command } } });
      expect((await refusal(started, 'invalid_config')).message)
        .to.include('checks.tests')
        .and.include(cause);
    }
  });
});
