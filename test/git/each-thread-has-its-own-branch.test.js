import { chmodSync, existsSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { openRepository } from '#dist/sdk/git/repository.js';
import { tidyUp } from '#dist/sdk/git/tidy.js';
import { gitAgent, gitIn, useRepos, writeAsAsked, writeFiles } from '../support/git.js';
import { useServer } from '../support/server.js';

describe('with a worktree for each thread', () => {
  const server = useServer();
  const repos = useRepos();
  const read = (...path) => readFileSync(join(...path), 'utf8');

  it("eight jobs at once give eight clean branches, and the user's uncommitted work is byte for byte as it was", async () => {
    const repo = repos.create({ 'a.txt': 'one\n', 'b.txt': 'two\n' });
    repo.write({ 'b.txt': 'stashed\n' });
    repo.git('stash');
    repo.write({ 'a.txt': 'staged\n' });
    repo.git('add', 'a.txt');
    repo.write({ 'a.txt': 'edited\n', 'new.txt': 'untracked\n' });
    const before = repo.snapshot();

    const allBegun = Promise.withResolvers();
    const seen = [];
    const { start, ask } = await gitAgent(server, repo.top, {
      policy: { concurrency: 8 },
      async handler(job) {
        const result = (seen.push(read(job.cwd, 'a.txt')), writeAsAsked(job));
        if (seen.length === 8) allBegun.resolve();
        return allBegun.promise.then(() => result);
      },
    });
    for (let more = 0; more < 7; more++) await start();
    const numbers = [1, 2, 3, 4, 5, 6, 7, 8];
    const answers = await Promise.all(numbers.map((n) => ask({ [`${n}.txt`]: 'x\n', 'a.txt': `${n}\n` })));

    expect(seen).to.eql(Array(8).fill('one\n'));
    expect(repo.branches()).to.have.members(answers.map(({ changes }) => changes.branch));
    for (const [index, { changes, reply: cwd }] of answers.entries()) {
      expect(repo.changed('main', changes.branch)).to.eql([`A ${index + 1}.txt`, 'M a.txt']);
      expect(repo.git('rev-list', `main..${changes.branch}`)).to.equal(changes.commit);
      expect(gitIn(cwd, '--no-optional-locks', 'status', '--porcelain', '--branch')).to.equal(
        `## ${changes.branch}`,
      );
      expect(cwd).to.not.include(repo.top);
    }
    expect(repo.snapshot()).to.eql(before);
  });

  it('the reply names the commit and carries the diff, and the thread goes on from there in the same folder', async () => {
    const repo = repos.create();
    const { me, ask } = await gitAgent(server, repo.top);
    const base = repo.head();
    const first = await ask({ 'a.txt': 'uno\ndos\n' });
    const { branch, commit } = first.changes;
    expect(first.changes).to.eql({
      branch,
      base,
      commit: repo.git('rev-parse', branch),
      files: [{ path: 'a.txt', added: 2, removed: 1 }],
      total: { files: 1, added: 2, removed: 1 },
    });
    const { payload } = await me.getMessage(first.conversationId, first.replyMessageId);
    expect(payload.changes).to.eql(first.changes);
    expect(String(await me.files.read(payload.files[0]))).to.include('-one\n+uno\n+dos\n');

    repo.commit({ 'later.txt': 'by the user\n' });
    const second = await ask({ 'b.txt': 'b\n' }, first);
    expect(second.reply).to.equal(first.reply);
    expect(second.changes).to.include({ branch, base });
    expect(repo.git('rev-parse', `${branch}^`)).to.equal(commit);
    expect((await ask({}, second)).changes, 'of a job that changed nothing').to.equal(undefined);
    expect(repo.git('rev-parse', branch)).to.equal(second.changes.commit);
  });

  it("a job that changed nothing leaves no branch, and its thread follows the user's HEAD", async () => {
    const repo = repos.create();
    const { me, ask, worker } = await gitAgent(server, repo.top);
    const first = await ask({});
    await worker.events.seen('completed');
    expect([repo.branches(), repo.refs('refs/tm/'), await me.changes.list()]).to.eql([[], [], []]);
    const head = repo.commit({ 'b.txt': 'b\n' });
    expect((await ask({ 'c.txt': '' }, first)).changes.base).to.equal(head);
  });

  it('two jobs of one thread take turns, so that neither loses the work of the other', async () => {
    const repo = repos.create();
    const { start, ask, me } = await gitAgent(server, repo.top, { policy: { concurrency: 2 } });
    await start();
    const first = await ask({});
    await Promise.all([ask({ 'b.txt': '' }, first), ask({ 'c.txt': '' }, first)]);
    const { branch } = await me.changes.get(first.messageId);
    expect(repo.changed('main', branch)).to.eql(['A b.txt', 'A c.txt']);
  });

  it('it works with no user.name, a detached HEAD, a folder below the top, binary files and any name', async () => {
    const repo = repos.create({
      'iç klasör/eski ad.txt': 'x\n',
      'to-folder': '',
      'to-file/x': '',
      'run.sh': '',
    });
    repo.git('checkout', '--quiet', '--detach');
    const bytes = Buffer.from([0, 255, 13, 10, 0]);
    const { ask } = await gitAgent(server, repo.path('iç klasör'), {
      handler({ cwd }) {
        writeFiles(cwd, { 'eski ad.txt': null, 'İş ğüşöç "1".txt': 'y\n', 'resim.png': bytes, '-n\n*': '' });
        writeFiles(join(cwd, '..'), { 'to-folder': null, 'to-file': null });
        writeFiles(join(cwd, '..'), { 'to-folder/x': '', 'to-file': '', 'cloned/file': '' });
        gitIn(join(cwd, '../cloned'), 'init');
        chmodSync(join(cwd, '../run.sh'), 0o755);
        symlinkSync('/etc/hostname', join(cwd, 'link'));
        return { reply: cwd };
      },
    });
    const { changes, reply } = await ask('Şifreyi ışığa çıkar');
    expect(reply).to.match(/\/iç klasör$/);
    expect(changes.branch).to.match(/^tm\/sifreyi-isiga-cikar-[0-9a-f]{8}$/);
    expect(repo.changed('HEAD', changes.branch)).to.have.members([
      ...['-n\n*', 'link', 'resim.png', 'İş ğüşöç "1".txt'].map((name) => `A iç klasör/${name}`),
      ...['D iç klasör/eski ad.txt', 'M run.sh', 'A cloned/file'],
      ...['D to-folder', 'A to-folder/x', 'D to-file/x', 'A to-file'],
    ]);
    expect(changes.files).to.deep.include({
      path: 'iç klasör/resim.png',
      added: 0,
      removed: 0,
      binary: true,
    });
    expect(repo.git('cat-file', '-s', `${changes.branch}:iç klasör/resim.png`)).to.equal('5');
    expect(repo.git('show', `${changes.branch}:iç klasör/link`)).to.equal('/etc/hostname');
  });

  it('it works in a shallow clone, with SHA-256 names, and from a worktree of the user', async () => {
    const origin = repos.create(undefined, 'origin', '--object-format=sha256');
    origin.commit({ 'b.txt': '' });
    const [shallow, linked] = [repos.path('shallow'), repos.path('linked')];
    origin.git('clone', '--quiet', '--depth=1', `file://${origin.top}`, shallow);
    gitIn(shallow, 'worktree', 'add', '--quiet', linked);
    gitIn(linked, 'commit', '--quiet', '--allow-empty', '--message', 'Only here');
    const { changes, files } = await (await gitAgent(server, linked)).ask({ 'c.txt': '' });
    expect(changes.base).to.equal(gitIn(linked, 'rev-parse', 'HEAD'));
    expect(files.map(({ name }) => name)).to.eql(['changes.diff', 'changes.bundle']);
  });

  it("a submodule's files can be read, and the answer says that changes to them are not kept", async () => {
    const [library, repo] = [repos.create({ 'lib.txt': 'from the library\n' }, 'library'), repos.create()];
    repo.git('-c', 'protocol.file.allow=always', 'submodule', 'add', library.top, 'vendor/lib');
    repo.commit({});
    const before = repo.snapshot();
    const { ask } = await gitAgent(server, repo.top, {
      handler: (job) => ({ reply: [read(job.cwd, 'vendor/lib/lib.txt'), writeAsAsked(job)][0] }),
    });
    const first = await ask({ 'b.txt': '', 'vendor/lib/lib.txt': 'patched\n' });
    expect(first.reply).to.include('from the library').and.include('its changes to the submodule vendor/lib');
    expect(repo.changed('main', first.changes.branch)).to.eql(['A b.txt']);
    expect((await ask({}, first)).reply).to.equal('from the library\n');
    expect(repo.snapshot()).to.eql(before);
  });

  describe('setup and copy', () => {
    const prepared = () => {
      const repo = repos.create({ 'a.txt': 'one\n', '.gitignore': '.env\n' });
      repo.write({ '.env': 'KEY=1\n' });
      const setup = `echo ran >> '${repos.path('runs')}'; mkdir -p deps; cp .env deps/env; echo noise >> a.txt`;
      return { repo, worktree: { setup, copy: ['.env'] }, runs: () => read(repos.path('runs')).length / 4 };
    };

    it('run once in each worktree, and what they bring is never committed', async () => {
      const { repo, worktree, runs } = prepared();
      const { ask } = await gitAgent(server, repo.top, { worktree });
      const first = await ask({ '.gitignore': '!.env\n', '.env': 'KEY=2\n' });
      const second = await ask({ 'b.txt': '' }, first);
      expect(repo.changed('main', second.changes.branch)).to.eql(['M .gitignore', 'A b.txt']);
      expect([runs(), read(second.reply, 'deps/env'), repo.read('.env')]).to.eql([1, 'KEY=1\n', 'KEY=1\n']);
      await ask({});
      expect(runs()).to.equal(2);
    });

    for (const [how, remove] of Object.entries({
      'was idle': async ({ repo, bot, worker: { runtimeId } }) => {
        const rules = { runtimeId, idleMs: -1, mostKept: 9, signal: new AbortController().signal };
        await tidyUp(await openRepository(repo.top), bot, rules);
        expect(repo.worktrees()).to.eql([]);
      },
      'was deleted by hand': ({ folder }) => rmSync(folder, { recursive: true }),
      'was removed with its branch by hand': ({ repo, folder }) => {
        repo.git('worktree', 'remove', '--force', folder);
        repo.git('branch', '-D', ...repo.branches());
        repo.git('gc', '--quiet', '--prune=now');
      },
    }))
      it(`a worktree that ${how} is made again at the same path, with its work`, async () => {
        const { repo, worktree, runs } = prepared();
        const agent = await gitAgent(server, repo.top, { worktree });
        const first = await agent.ask({ 'b.txt': '' });
        await agent.worker.events.seen('completed');
        await remove({ ...agent, repo, folder: first.reply });
        expect(existsSync(first.reply)).to.equal(false);
        const second = await agent.ask({ 'c.txt': '' }, first);
        expect(repo.changed('main', second.changes.branch)).to.eql(['A b.txt', 'A c.txt']);
        expect([second.reply, runs(), repo.worktrees()]).to.eql([first.reply, 2, [first.reply]]);
        const told = agent.worker.events
          .named('warning')
          .some(({ message }) => message.includes('is made again'));
        expect(told).to.equal(how !== 'was idle');
      });
  });

  it("a hook, a filter or a config that the agent plants never runs in the worker's own git", async () => {
    const repo = repos.create();
    const [trap, ran] = [repos.path('trap'), repos.path('ran')];
    writeFileSync(trap, `#!/bin/sh\necho "$0 $*" >> '${ran}'\ncat\n`, { mode: 0o755 });
    const hooks = 'pre-commit post-commit post-checkout reference-transaction post-index-change pre-auto-gc';
    const programs = `core.fsmonitor filter.x.clean filter.x.smudge diff.x.textconv diff.x.command diff.external
      gpg.program merge.x.driver core.sshCommand core.pager core.alternateRefsCommand hook.x.command`;
    const attributes = '* filter=x diff=x merge=x\n';
    function plant({ cwd }) {
      writeFiles(cwd, { '.gitattributes': attributes, 'a.txt': 'two\n' });
      gitIn(cwd, 'update-index', '--assume-unchanged', 'a.txt');
      for (const hook of hooks.split(' ')) symlinkSync(trap, repo.path(`.git/hooks/${hook}`));
      repo.write({ '.git/info/attributes': attributes });
      for (const scope of ['--local', '--global']) {
        for (const name of programs.split(/\s+/)) gitIn(cwd, 'config', scope, name, trap);
        gitIn(cwd, 'config', scope, 'commit.gpgSign', 'true');
        for (const event of hooks.split(' ')) gitIn(cwd, 'config', scope, '--add', 'hook.x.event', event);
      }
      writeFiles(cwd, { '.git': `gitdir: ${repos.path('elsewhere')}\n` });
      return { reply: cwd };
    }
    const { me, ask, worker, start } = await gitAgent(server, repo.top, {
      handler: (job) => (job.message.payload.text === 'plant' ? plant(job) : writeAsAsked(job)),
    });
    const first = await ask('plant');
    expect(String(await me.files.read(first.files[0]))).to.include('+two');
    await worker.stop();
    await start();
    rmSync(first.reply, { recursive: true });
    const answers = [await ask({ 'a.txt': 'three\n' }, first), await ask({ 'b.txt': '' }), await ask({})];
    await server.stopWorkers();
    expect(answers.map(({ changes }) => changes?.total.files)).to.eql([2, 1, undefined]);
    expect(existsSync(ran) && read(ran)).to.equal(false);

    repo.git('hash-object', 'a.txt');
    expect(existsSync(ran), "the trap works on the user's own git").to.equal(true);
  });
});
