import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync } from 'node:fs';
import { runWorker } from '@terminal-message/sdk';
import { expect } from 'chai';
import fc from 'fast-check';
import { branchFor } from '#dist/sdk/git/names.js';
import { worktreeObstacle } from '#dist/sdk/git/repository.js';
import { changeSummary } from '#dist/shared/contract/schemas/changes.js';
import { tmScript, useCli } from '../support/cli.js';
import { asking, gitAgent, gitIn, useRepos, writeAsAsked } from '../support/git.js';
import { useServer } from '../support/server.js';
import { canMountDisks, mountSmallDisk } from '../support/small-disk.js';
import { refusal, until } from '../support/waiting.js';

describe('a fault of a worktree names its mend', () => {
  const server = useServer({ maxFileMb: 1 });
  const repos = useRepos();
  const cli = useCli();

  it('no repository, no commit or a wrong --copy stops the worker before it makes a runtime', async () => {
    const { bot } = await server.pair();
    const [plain, empty, repo] = [repos.path('plain'), repos.path('empty'), repos.create()];
    for (const folder of [plain, empty]) mkdirSync(folder);
    gitIn(empty, 'init');
    const start = (cwd, worktree) =>
      runWorker(bot, { name: 'a', handler: Object.assign(() => ({}), { cwd }), checks: {}, worktree });
    for (const [folder, mend] of [
      [plain, 'git init'],
      [empty, 'has no commit yet'],
    ]) {
      expect((await refusal(start(folder, true), 'repository_required')).message).to.include(mend);
      expect(await worktreeObstacle(folder)).to.include(mend);
    }
    expect(await worktreeObstacle(repo.top)).to.equal(undefined);
    for (const [path, fault] of Object.entries({
      '.env': 'does not exist',
      'a.txt': 'is committed',
      '../plain': 'is no file or folder of',
      '.git/config': 'is no file or folder of',
    }))
      expect((await refusal(start(repo.top, { copy: [path] }), 'invalid_config')).message).to.include(fault);
    expect(await bot.runtimes.list()).to.eql([]);
  });

  it('a worker says that uncommitted changes are not seen, and two in one folder are warned', async () => {
    const [repo, { bot }] = [repos.create(), await server.pair()];
    const args = (name, ...flags) => [
      ...cli.profile('bot', bot),
      'worker',
      'run',
      name,
      ...flags,
      '--command',
      '--',
      'cat',
    ];
    const start = (...words) => cli.ready(args(...words), { cwd: repo.top });
    const workers = [await start('own', '--worktree'), await start('first'), await start('second')];
    const [own, first, second] = await Promise.all(workers.map(async ({ stop }) => (await stop()).stderr));
    expect(own).to.include('Uncommitted changes there are not seen');
    expect(first).to.not.include('also works in');
    expect(second).to.include('The worker \\"first\\"').and.include('Give each --worktree');
    expect((await cli.failure(args('x', '--setup', 'true'))).message).to.include('--setup is for --worktree');
  });

  it('a failing setup calls no handler, shows its output only to the operator, and is run again', async () => {
    const repo = repos.create();
    const setup = `test -e '${repos.path('mended')}' || { echo "no" "compiler"; touch half-made; exit 7; }`;
    const { bot, send, answerTo, worker } = await gitAgent(server, repo.top, { worktree: { setup } });
    const question = await send({ 'b.txt': '' });
    const { cause, message, detail } = await worker.events.seen('failed');
    expect([cause, detail]).to.eql(['setup_failed', 'no compiler']);
    expect(message).to.include('exit code 7').and.include('Mend --setup').and.not.include('no compiler');
    mkdirSync(repos.path('mended'));
    await bot.runtimes.resume('assistant');
    expect(repo.changed('main', (await answerTo(question)).changes.branch)).to.eql(['A b.txt']);
  });

  it('a worktree that is deleted under its job costs one attempt, and no earlier work', async () => {
    const repo = repos.create();
    const { ask, worker } = await gitAgent(server, repo.top, {
      handler(job) {
        const result = writeAsAsked(job);
        if (job.message.replyTo && job.attempt === 1) rmSync(job.cwd, { recursive: true });
        return result;
      },
    });
    const { changes } = await ask({ 'c.txt': '' }, await ask({ 'b.txt': '' }));
    expect((await worker.events.seen('failed')).message).to.include('was deleted while the job ran');
    expect(repo.changed('main', changes.branch)).to.eql(['A b.txt', 'A c.txt']);
  });

  it('a diff that is too large for the server costs neither the answer nor the work', async () => {
    const repo = repos.create();
    const { me, ask, worker } = await gitAgent(server, repo.top, {
      handler: ({ cwd }) => (
        execFileSync('sh', ['-c', 'yes | head -n 700000 > long.txt'], { cwd }),
        { reply: 'Done' }
      ),
    });
    const { reply, files, messageId } = await ask('Write much');
    expect([reply, files.map(({ name }) => name)]).to.eql(['Done', ['changes.bundle']]);
    expect(worker.events.named('warning').at(-1).message).to.include('changes.diff of tm/write-much');
    const { stdout } = await cli.run([...cli.profile('me', me), 'changes', 'diff', messageId], {
      cwd: repo.top,
    });
    expect(stdout).to.include('@@ -0,0 +1,700000 @@');
  });

  it("a full disk pauses the runtime, and the agent's work is committed once there is room", async function () {
    if (!canMountDisks()) this.skip();
    const { folder, enter, free } = await mountSmallDisk(cli, 4);
    const [program, ...inside] = enter;
    execFileSync(program, [...inside, 'git', 'clone', '--quiet', repos.create().top, `${folder}/shop`]);
    const agent = `[ -e work.txt ] || { echo paid > work.txt; cat /dev/zero > '${folder}/ballast'; }; echo Done`;
    const { me, bot, room } = await server.pair();
    const flags = ['--worktree', '--cwd', `${folder}/shop`, '--command', '--', 'sh', '-c', agent];
    const worker = await cli.ready([...cli.profile('bot', bot), 'worker', 'run', 'assistant', ...flags], {
      command: [...enter, process.execPath, tmScript],
      env: { XDG_DATA_HOME: `${folder}/data` },
    });
    const { send, answerTo } = asking(me, room);
    const question = await send('Work');
    expect((await worker.events.seen('paused')).message).to.include('The disk is full. Free some space');
    await until(async () => (await me.status(question.messageId)).reason === 'paused');
    free();
    await bot.runtimes.resume('assistant');
    expect((await answerTo(question)).changes.files).to.eql([{ path: 'work.txt', added: 1, removed: 0 }]);
  });

  it('any text gives a branch whose name the server takes', () => {
    const texts = fc.oneof(fc.string({ unit: 'binary', size: 'medium' }), fc.lorem({ maxCount: 40 }));
    const isTaken = (text) =>
      changeSummary.shape.branch.safeParse(branchFor({ runtimeId: 'r', id: 'i' }, text)).success;
    fc.assert(fc.property(texts, isTaken), { seed: 1 });
  });
});
