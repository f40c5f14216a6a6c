import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { applyReport } from '#dist/shared/changes/rules.js';
import { useCli } from '../support/cli.js';
import { gitAgent, gitIn, madeUpCommit, useRepos, writeAsAsked, writeFiles } from '../support/git.js';
import { useServer } from '../support/server.js';

describe("nobody's work is lost", () => {
  const server = useServer();
  const repos = useRepos();
  const cli = useCli();

  describe('a commit that the user makes on the branch', () => {
    function commitIn(folder, ...options) {
      writeFiles(folder, { 'a.txt': 'by hand\n' });
      gitIn(folder, 'commit', '--quiet', '--all', '--message', 'Mine', ...options);
      return gitIn(folder, 'rev-parse', 'HEAD');
    }
    async function afterOneJob(handler) {
      const repo = repos.create();
      const agent = await gitAgent(server, repo.top, { handler });
      const first = await agent.ask({ 'b.txt': '' });
      await agent.worker.events.seen('completed');
      const options = { cwd: repo.top, env: { XDG_DATA_HOME: process.env.XDG_DATA_HOME } };
      const tm = (verb) =>
        cli.run([...cli.profile('me', agent.me), 'changes', verb, first.messageId], options);
      const refsAt = (commit) => repo.git('for-each-ref', '--format=%(refname)', '--points-at', commit);
      return { ...agent, repo, first, tm, refsAt };
    }

    it('is what the next job builds on, also after a failed attempt', async () => {
      const { repo, first, ask, worker } = await afterOneJob((job) =>
        job.message.replyTo && job.attempt === 1 ? expect.fail('crash') : writeAsAsked(job),
      );
      const mine = commitIn(first.reply);
      const { changes } = await ask({ 'c.txt': '' }, first);
      await worker.events.seen('completed', 2);
      expect(repo.git('rev-parse', `${changes.branch}^`)).to.equal(mine);
      expect(changes.files.map(({ path }) => path)).to.eql(['a.txt', 'b.txt', 'c.txt']);
      expect(repo.refs('refs/tm/')).to.eql([]);
    });

    it("is kept under a ref if it replaces a job's commit, and they are told", async () => {
      const { first, ask, worker, refsAt, tm } = await afterOneJob();
      const mine = commitIn(first.reply, '--amend');
      await ask({}, first);
      expect(refsAt(mine)).to.include('by-hand');
      expect(worker.events.named('warning').at(-1).message).to.include(refsAt(mine));
      expect((await tm('merge')).stderr).to.include(refsAt(mine));
    });

    it('is kept under a ref if it is made while an attempt runs that then fails', async () => {
      let mine;
      const { first, ask, refsAt } = await afterOneJob((job) =>
        job.message.replyTo ? ((mine = commitIn(job.cwd)), { fail: 'No' }) : writeAsAsked(job),
      );
      await ask({}, first);
      expect(refsAt(mine)).to.include('by-hand');
    });

    it('is named by a diff and a merge that lack it, and outlasts a discard', async () => {
      const { first, tm, refsAt } = await afterOneJob();
      const mine = commitIn(first.reply);
      for (const verb of ['diff', 'merge'])
        expect((await tm(verb)).stderr).to.include(`git merge ${first.changes.branch}`);
      const { stderr } = await tm('discard');
      expect(refsAt(mine)).to.include('by-hand');
      expect(stderr).to.include(refsAt(mine));
    });
  });

  describe('the draft of a job that waits, when another job has changed the same file', () => {
    async function overtaken(draft, other) {
      const repo = repos.create({ 'a.txt': 'one\n', 'b.txt': 'two\n' });
      let resumed;
      const { me, room, ask, send, answerTo, worker } = await gitAgent(server, repo.top, {
        handler(job) {
          if (job.step > 1) return ((resumed = job), { reply: 'Done' });
          writeAsAsked(job);
          const waits = job.message.payload.text.includes('draft');
          return waits ? { ask: [{ to: job.message.sender.number, text: 'Sure?' }] } : { reply: 'Done' };
        },
      });
      const first = await ask({});
      const waiting = await send(draft, first);
      await worker.events.seen('suspended');
      const { messages } = await me.getHistory(room, { tail: true, limit: 1 });
      await ask(other, first);
      await me.send(room, 'Yes', { replyTo: messages[0].messageId });
      const { reply } = await answerTo(waiting);
      await worker.events.seen('completed', 3);
      const [ref] = repo.refs('refs/tm/');
      expect(reply).to.include(ref);
      expect(resumed.filesWereReset).to.equal(true);
      expect(repo.git('show', `${ref}:a.txt`)).to.equal('draft');
      return repo;
    }

    it('keeps its other files, and is whole under a ref that the answer names', async () => {
      const repo = await overtaken(
        { 'a.txt': 'draft\n', 'ş.txt': 'draft\n', 'b.txt': null },
        { 'a.txt': 'other\n' },
      );
      const [branch] = repo.branches();
      expect(repo.changed(`${branch}^`, branch)).to.eql(['D b.txt', 'A ş.txt']);
      expect(readFileSync(join(repo.worktrees()[0], 'a.txt'), 'utf8')).to.equal('other\n');
    });

    it("undoes nothing of the other's, where one made a file and the other a folder", async () => {
      const repo = await overtaken({ 'a.txt': 'draft\n', 'c/d': '' }, { c: '' });
      expect(repo.changed('main', repo.branches()[0])).to.eql(['A c']);
    });
  });

  it('a draft is recorded though a job on another machine has moved the branch, but not after a discard', () => {
    const moved = applyReport(null, madeUpCommit(), { step: 'other', isDone: true });
    const draft = { ...madeUpCommit(), commit: 'c'.repeat(40), ready: undefined };
    const waits = { step: 'mine', isDone: false };
    const { version, work } = applyReport(moved, draft, waits);
    expect([version, work.commit]).to.eql([moved.version, moved.work.commit]);
    expect(work.steps.mine).to.eql({ commit: draft.commit, ref: draft.ref });
    const discarded = { ...moved, work: { ...moved.work, state: 'discarded' } };
    expect(() => applyReport(discarded, draft, waits)).to.throw('discarded');
  });
});
