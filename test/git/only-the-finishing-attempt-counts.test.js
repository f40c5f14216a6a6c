import { mkdirSync, readdirSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { useCli } from '../support/cli.js';
import { asking, gitAgent, useRepos, writeAsAsked, writeFiles } from '../support/git.js';
import { inProject, lineIn } from '../support/handlers.js';
import { useServer } from '../support/server.js';
import { until } from '../support/waiting.js';

describe('only the attempt that finishes counts', () => {
  const server = useServer({ leaseSeconds: 600 });
  const repos = useRepos();
  const cli = useCli();
  afterEach(() => server.setClock());

  async function caughtInMidEdit() {
    const [repo, marks] = [repos.create(), repos.path('marks')];
    mkdirSync(marks);
    const { me, bot, room } = await server.pair();
    const program = [process.execPath, inProject('test/git/programs/editor.js'), marks];
    const args = [...cli.profile('bot', bot), 'worker', 'run', 'assistant', '--worktree', '--command', '--'];
    const start = () => cli.ready([...args, ...program], { cwd: repo.top });
    const { send, answerTo } = asking(me, room);
    const [worker, question] = [await start(), await send('Edit')];
    await lineIn(join(marks, 'first'));
    async function expectOnlyTheRetry() {
      const { changes } = await answerTo(question);
      expect(repo.git('rev-list', `main..${changes.branch}`)).to.equal(changes.commit);
      expect(repo.changed('main', changes.branch)).to.eql(['A finished.txt']);
    }
    const lapse = async () => {
      await server.advanceClock(601_000);
      await until(async () => (await me.status(question.messageId)).state !== 'running');
      await server.advanceClock(600_000);
    };
    return { marks, worker, start, lapse, expectOnlyTheRetry };
  }

  it('after a SIGKILL in mid-edit', async () => {
    const { worker, start, lapse, expectOnlyTheRetry } = await caughtInMidEdit();
    await worker.stop('SIGKILL');
    await lapse();
    await start();
    await expectOnlyTheRetry();
  });

  it('when a frozen worker, whose agent never stopped writing, wakes beside its retry', async () => {
    const { marks, worker, start, lapse, expectOnlyTheRetry } = await caughtInMidEdit();
    writeFileSync(join(marks, 'hold'), '');
    worker.child.kill('SIGSTOP');
    try {
      // As if it had been frozen for long.
      const home = join(cli.home, 'data/terminal-message/worktrees');
      for (const name of readdirSync(home)) if (name.endsWith('.lock')) utimesSync(join(home, name), 0, 0);
      await lapse();
      await start();
      await lineIn(join(marks, 'second'));
    } finally {
      worker.child.kill('SIGCONT');
    }
    // It ends its attempt, and puts in order what it still takes for its own.
    await worker.stop();
    expect(worker.events.named('lease_lost')).to.have.length(1);
    rmSync(join(marks, 'hold'));
    await expectOnlyTheRetry();
  });

  for (const [end, first, kept] of [
    ['fails', () => expect.fail('crash'), []],
    ['waits for its quota', () => ({ retryAfterMs: 1 }), ['A first.txt']],
    [
      'waits for a person',
      ({ message }) => ({ ask: [{ to: message.sender.number, text: 'Sure?' }] }),
      ['A first.txt'],
    ],
  ])
    it(`an attempt that ${end} ${kept.length > 0 ? 'keeps' : 'loses'} its work, and the job is one commit`, async () => {
      const repo = repos.create();
      const jobs = [];
      const { me, room, send, answerTo, worker } = await gitAgent(server, repo.top, {
        handler(job) {
          if (jobs.push(job) > 1) return writeAsAsked(job);
          writeFiles(job.cwd, { 'first.txt': '' });
          return first(job);
        },
      });
      const question = await send({ 'second.txt': '' });
      if (end === 'waits for a person') {
        await worker.events.seen('suspended');
        expect([repo.branches(), await me.changes.list()]).to.eql([[], []]);
        const { messages } = await me.getHistory(room, { tail: true, limit: 1 });
        await me.send(room, 'Yes', { replyTo: messages[0].messageId });
      }
      const { changes } = await answerTo(question);
      expect(repo.changed('main', changes.branch)).to.eql([...kept, 'A second.txt']);
      expect(repo.git('rev-list', `main..${changes.branch}`)).to.equal(changes.commit);
      expect(jobs[1].filesWereReset).to.equal(kept.length === 0);
      await until(() => repo.refs('refs/tm/').length === 0);
    });

  it('a job that fails for good, or is cancelled, leaves no branch', async () => {
    const repo = repos.create();
    const { me, ask, worker } = await gitAgent(server, repo.top, {
      async handler({ cwd, message }) {
        writeFiles(cwd, { 'b.txt': '' });
        if (message.payload.text === 'fail') return { fail: 'No' };
        await me.cancel(message.messageId);
        return { reply: 'Too late' };
      },
    });
    await ask('fail');
    await ask('cancel');
    await worker.events.seen('cancelled');
    expect([repo.branches(), repo.refs('refs/tm/'), await me.changes.list()]).to.eql([[], [], []]);
  });

  it('a worker with another clone goes on from the recorded commit', async () => {
    const repo = repos.create();
    const clone = repo.clone(repos.path('clone'));
    const { ask, worker, start } = await gitAgent(server, repo.top);
    const first = await ask({ 'b.txt': '' });
    await worker.stop();
    await start(clone.top);
    const { changes } = await ask({ 'c.txt': '' }, first);
    expect(clone.changed('main', changes.branch)).to.eql(['A b.txt', 'A c.txt']);
  });

  it('a job whose work is discarded under it begins again, and brings none of that back', async () => {
    const repo = repos.create();
    const { me, ask } = await gitAgent(server, repo.top, {
      async handler(job) {
        if (job.message.replyTo && job.attempt === 1) await me.changes.discard(job.threadId);
        return writeAsAsked(job);
      },
    });
    const { changes } = await ask({ 'c.txt': '' }, await ask({ 'b.txt': '' }));
    expect(repo.changed('main', changes.branch)).to.eql(['A c.txt']);
  });
});
