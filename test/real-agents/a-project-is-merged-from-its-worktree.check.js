import { spawnSync } from 'node:child_process';
import { expect } from 'chai';
import { Repo } from '../support/git.js';
import { done, policyOf } from '../support/projects.js';
import { useServer } from '../support/server.js';
import { useMachine } from './machine.js';

const names = ['one.txt', 'two.txt', 'three.txt'];
const plan = {
  title: 'Three files',
  tasks: names.map((name, index) => ({
    title: `Write ${name}`,
    acceptance: 'It is there',
    check: index === 0 ? 'first' : index === 2 ? 'all' : undefined,
  })),
};

describe('with --worktree', () => {
  const server = useServer();
  const current = useMachine();

  async function start(agent) {
    const [machine, { me, bot, room }] = [current(), await server.pair()];
    const repo = new Repo(machine.folder);
    repo.commit({ 'test.sh': names.map((name) => `grep -q 'made by the agent' ${name}`).join(' && ') });
    const checks = {
      first: { command: ['test', '-s', names[0]] },
      all: { command: ['sh', 'test.sh'], protect: ['test.sh'] },
    };
    machine.cli.file('config/config.yaml', JSON.stringify({ checks }));
    const policy = machine.policy(policyOf({ plan_approval: true }));
    await machine.worker(bot, ['--agent', agent, '--access', 'edit', '--worktree', ...policy]);
    const tm = (...args) => machine.cli.run([...machine.cli.profile('me', me), ...args], machine.options());
    return { machine, repo, me, bot, room, tm };
  }

  for (const agent of ['claude', 'codex']) {
    it(`${agent} finishes a project of three tasks, and after the merge the user's own tests pass`, async () => {
      const { machine, repo, me, bot, tm } = await start(agent);
      const ownTests = () => spawnSync('sh', ['test.sh'], { cwd: repo.top }).status;
      const before = repo.snapshot();
      machine.model.script({ structured: { plan } });
      const { id } = await me.projects.open(bot.number, 'Write three files');
      await me.projects.wait(id, { timeoutMs: 120_000 });
      const [folder] = repo.worktrees();
      machine.model.script(
        ...names.flatMap((name) => [{ write: `${folder}/${name}` }, { structured: done() }]),
      );
      await me.projects.approve(id);

      const { code, stdout } = await tm('projects', 'wait', id);
      expect(code, stdout).to.equal(0);
      expect((await me.projects.get(id)).progress).to.include({ done: 3, verified: 2 });
      expect(repo.snapshot()).to.eql(before);
      expect(ownTests()).to.not.equal(0);
      expect((await tm('changes', 'merge', id)).stdout).to.include('Merged tm/');
      expect(repo.git('log', '-3', '--reverse', '--format=%s').split('\n')).to.eql(
        plan.tasks.map(({ title }) => title),
      );
      expect(ownTests()).to.equal(0);
    });

    it(`${agent} goes on in its session in the thread's next job, also once the worktree has been made again`, async () => {
      const { machine, repo, me, room } = await start(agent);
      machine.model.script({ say: 'ANSWER ONE' });
      const first = await me.ask(room, 'FIRST');
      const [folder] = repo.worktrees();
      machine.model.script(
        { write: `${folder}/one.txt` },
        { write: machine.path('outside.txt') },
        { say: 'ANSWER TWO' },
      );
      const second = await me.ask(room, 'SECOND', { replyTo: first.messageId });
      expect(second.reply).to.include('ANSWER TWO');
      expect(machine.has('outside.txt'), "a write to the user's checkout").to.equal(false);

      repo.git('worktree', 'remove', '--force', folder);
      machine.model.script({ say: 'ANSWER THREE' });
      expect((await me.ask(room, 'THIRD', { replyTo: first.messageId })).reply).to.equal('ANSWER THREE');
      const { said, body } = machine.model.calls.at(-1);
      // A replay of the thread would not hold the tool calls.
      expect(JSON.stringify(body)).to.include('outside.txt');
      expect(said.join('\n')).to.include('FIRST').and.not.include('The thread so far');
      expect(said.join('\n')).to.not.include('changes.bundle');
    });
  }
});
