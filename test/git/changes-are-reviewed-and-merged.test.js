import { existsSync } from 'node:fs';
import { expect } from 'chai';
import { useCli } from '../support/cli.js';
import { gitAgent, useRepos, writeAsAsked } from '../support/git.js';
import { useServer } from '../support/server.js';
import { refusal, until } from '../support/waiting.js';

describe('tm changes', () => {
  const server = useServer();
  const repos = useRepos();
  const cli = useCli();

  /** With `elsewhere`, the command shares nothing with the worker but the server. */
  async function world({ elsewhere } = {}) {
    const repo = repos.create({ 'a.txt': 'one\n', 'b.txt': 'two\n', '.gitignore': 'local.txt\n' });
    const mine = elsewhere ? repo.clone(repos.path('clone')) : repo;
    const agent = await gitAgent(server, repo.top);
    const options = { cwd: mine.top, env: elsewhere ? {} : { XDG_DATA_HOME: process.env.XDG_DATA_HOME } };
    const words = [...cli.profile('me', agent.me), 'changes'];
    const [run, json, failure] = ['run', 'json', 'failure'].map(
      (how) =>
        (...args) =>
          cli[how]([...words, ...args], options),
    );
    return { ...agent, repo, mine, run, json, failure };
  }

  it('reviews and merges from a clone that shares only the server with the worker', async () => {
    const { mine, ask, run, json } = await world({ elsewhere: true });
    const { replyMessageId, messageId, changes } = await ask({ 'a.txt': 'bir\r\n', 'ş ğ.bin': '\0\u0001' });
    const [listed] = await json('list');
    expect(listed).to.include({ id: messageId, branch: changes.branch, commit: changes.commit });
    const { stdout } = await run('diff', messageId.slice(-8));
    expect(stdout).to.include('-one\n+bir\r\n').and.include('b/ş ğ.bin differ');

    const own = mine.commit({ 'c.txt': 'mine\n' });
    mine.write({ 'b.txt': 'uncommitted\n' });
    expect(await json('merge', replyMessageId)).to.include({ how: 'merge', commit: changes.commit });
    expect(mine.git('log', '-1', '--format=%P')).to.equal(`${own} ${changes.commit}`);
    expect(['a.txt', 'ş ğ.bin', 'b.txt'].map(mine.read)).to.eql(['bir\r\n', '\0\u0001', 'uncommitted\n']);
    expect([mine.git('status', '--porcelain'), await json('list')]).to.eql(['M b.txt', []]);
  });

  it('takes the latest work with no id, and of several merges only one that was seen', async () => {
    const { mine, ask, run, json, failure } = await world();
    expect((await failure('diff')).code).to.equal('changes_not_found');
    await ask({ 'first.txt': '' });
    expect((await json('diff')).diff).to.include('first.txt');
    await ask({ 'second.txt': '' });
    expect((await failure('merge')).code).to.equal('ambiguous_changes');
    const { stdout, stderr } = await run('diff');
    expect([stdout.includes('second.txt'), stderr.includes('More work waits')]).to.eql([true, true]);
    await json('merge');
    expect(['first.txt', 'second.txt'].map((name) => existsSync(mine.path(name)))).to.eql([false, true]);
    await json('merge');
    expect([existsSync(mine.path('first.txt')), await json('list')]).to.eql([true, []]);
  });

  it('merges the commit that was shown, not one that came after', async () => {
    const { mine, ask, run, json } = await world();
    const first = await ask({ 'seen.txt': '' });
    await run('diff', first.messageId);
    const second = await ask({ 'unseen.txt': '' }, first);
    for (const said of ['Merged', 'already has']) {
      const { stdout, stderr } = await run('merge', second.messageId);
      expect(stdout + stderr)
        .to.include(said)
        .and.include('later commits, which were not merged');
      expect(mine.head()).to.equal(first.changes.commit);
    }
    await run('diff', first.messageId);
    expect(await json('merge', first.messageId)).to.include({
      how: 'fast_forward',
      head: second.changes.commit,
    });
  });

  it("squashes into one commit, and the thread then goes on from the user's branch", async () => {
    const { mine, ask, json } = await world();
    const [base, first] = [mine.head(), await ask({ 'c.txt': '' })];
    await ask({ 'd.txt': '' }, first);
    const { head } = await json('merge', first.messageId, '--squash');
    expect([mine.git('rev-list', `${base}..`), mine.changed(base, head)]).to.eql([
      head,
      ['A c.txt', 'A d.txt'],
    ]);
    expect(await json('merge', first.messageId, '--squash')).to.include({ how: 'already', head });
    expect((await ask({ 'e.txt': '' }, first)).changes).to.deep.include({
      base: head,
      total: { files: 1, added: 0, removed: 0 },
    });
  });

  it('brings no commit from below the base, which the diff does not show', async () => {
    const { mine, ask, json, failure } = await world();
    const head = mine.head();
    mine.git('switch', '--quiet', '--create', 'private');
    const base = mine.commit({ 'private.txt': '', 'b.txt': 'private\n' });
    const { messageId } = await ask({ 'c.txt': '' });
    mine.git('switch', '--quiet', 'main');
    const { code, message } = await failure('merge', messageId);
    expect([code, mine.head()]).to.eql(['merge_conflict', head]);
    expect(message)
      .to.include(`git merge ${base.slice(0, 12)}`)
      .and.include('--squash');
    await json('merge', messageId, '--squash');
    expect([mine.git('rev-parse', 'HEAD^'), mine.changed(head, 'HEAD')]).to.eql([head, ['A c.txt']]);
  });

  it('takes a plain git merge for a merge too', async () => {
    const { mine, ask, json } = await world();
    const first = await ask({ 'c.txt': '' });
    mine.git('merge', first.changes.branch);
    const head = mine.commit({ 'c.txt': 'mine\n' });
    expect(await json('list')).to.eql([]);
    expect((await ask({ 'd.txt': '' }, first)).changes.base).to.equal(head);
  });

  it('changes nothing on a conflict or over uncommitted work, and names the files', async () => {
    const { mine, ask, failure } = await world();
    const files = { 'a.txt': 'agent\n', 'new.txt': 'agent\n', 'local.txt': 'agent\n', '.gitignore': '' };
    const { messageId } = await ask(files);
    mine.git('config', 'merge.autoStash', 'true');
    for (const [prepare, named] of [
      [() => mine.write({ 'local.txt': 'ignored\n' }), 'uncommitted work in local.txt.'],
      [
        () => mine.write({ 'a.txt': 'edit\n', 'new.txt': 'mine\n' }),
        'uncommitted work in a.txt, local.txt, new.txt.',
      ],
      [() => mine.commit({}), 'conflicts with your branch in a.txt, new.txt.'],
    ]) {
      prepare();
      // The index is git's to refresh; what it holds must stay.
      const state = () => [{ ...mine.snapshot(), '.git/index': 0 }, mine.git('ls-files', '--stage')];
      const before = state();
      const { code, message } = await failure('merge', messageId);
      expect([code, message]).to.satisfy(() => code === 'merge_conflict' && message.includes(named), message);
      expect(state()).to.eql(before);
    }
  });

  it('says what a clone lacks, if the work began at a commit that was never pushed', async () => {
    const { repo, ask, failure } = await world({ elsewhere: true });
    const base = repo.commit({ 'private.txt': '' });
    const { message } = await failure('merge', (await ask({ 'c.txt': '' })).messageId);
    expect(message)
      .to.include(`lacks the commit ${base.slice(0, 12)}`)
      .and.include('fetch it here');
  });

  it('discards the worktree and the branch, and the thread then starts afresh', async () => {
    const { repo, ask, json, failure, worker } = await world();
    const first = await ask({ 'c.txt': '' });
    await worker.events.seen('completed');
    expect(await json('discard', first.messageId)).to.include({ removed: true });
    expect([repo.branches(), repo.worktrees(), existsSync(first.reply)]).to.eql([[], [], false]);
    expect((await failure('merge', first.messageId)).message).to.include('were discarded');
    expect((await ask({ 'd.txt': '' }, first)).changes.files.map(({ path }) => path)).to.eql(['d.txt']);
  });

  it('has the worker remove what was discarded on another machine', async () => {
    const { repo, ask, json, worker, start } = await world({ elsewhere: true });
    const [gone, kept] = [await ask({ 'c.txt': '' }), await ask({ 'd.txt': '' })];
    await worker.stop();
    expect(await json('discard', gone.messageId)).to.include({ removed: false });
    await start();
    await until(() => repo.branches().length === 1);
    expect([repo.branches(), repo.worktrees()]).to.eql([[kept.changes.branch], [kept.reply]]);
  });

  it('tells apart two agents in one thread, and lets no bystander discard their work', async () => {
    const { repo, me, bot, json, failure } = await world();
    const [other, bystander] = [await server.identity('Other'), await server.identity('Bystander', 'human')];
    for (const member of [other, bystander]) await server.befriend(me, member);
    const handler = Object.assign((job) => writeAsAsked(job), { cwd: repo.top });
    await server.worker(other, { handler, worktree: true, checks: {} });
    const mentions = [bot.number, other.number];
    const group = await me.rooms.create('team', { members: [...mentions, bystander.number] });
    const { messageId } = await me.send(group.id, '{"c.txt": ""}', { kind: 'question', mentions });
    await until(async () => (await bystander.changes.list()).length === 2);
    expect((await failure('diff', messageId)).code).to.equal('ambiguous_changes');
    expect((await json('diff', messageId, '--agent', 'Other')).agent.id).to.equal(other.id);
    await refusal(bystander.changes.discard(messageId, { agent: 'Other' }), 'forbidden');
  });
});
