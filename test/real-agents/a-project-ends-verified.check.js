import { expect } from 'chai';
import { policyOf } from '../support/projects.js';
import { useServer } from '../support/server.js';
import { until } from '../support/waiting.js';
import { agents, useMachine } from './machine.js';

const plan = {
  title: 'A greeting',
  tasks: [{ title: 'Write greeting.txt', acceptance: 'It greets', check: 'greets' }],
};
const done = { task: { status: 'done', evidence: 'I wrote greeting.txt.' } };
const twice = (step) => [step, step];

describe('a request under plan_approval', () => {
  const server = useServer();
  const current = useMachine();

  async function request(agent, ...planning) {
    const machine = current();
    const { me, bot } = await server.pair();
    const checks = { greets: { command: ['grep', '-q', 'made by the agent', 'greeting.txt'] } };
    machine.cli.file('config/config.yaml', JSON.stringify({ checks }));
    machine.model.script(...planning);
    const policy = machine.policy(policyOf({ plan_approval: true }));
    await machine.worker(bot, ['--agent', agent, '--access', 'edit', ...policy]);
    const asMe = machine.cli.profile('me', me);
    const tm = (...args) => machine.cli.run([...asMe, ...args]);
    const { id, messageId: requestId } = await me.projects.open(
      bot.number,
      'Add a greeting to the repository',
    );
    const planned = () => until(async () => (await me.projects.get(id)).tasks.length > 0, 120_000);
    return { machine, me, tm, id, requestId, planned };
  }

  for (const agent of agents)
    it(`goes through ${agent}'s plan, an approval, its edits and the check, to a receipt that says verified`, async () => {
      const tooEarly = { write: current().path('early.txt') };
      const { machine, tm, id, planned } = await request(agent, tooEarly, { structured: { plan } });
      await planned();
      expect(machine.git('status', '--porcelain')).to.equal('?? notes.txt\n');

      machine.model.script(
        { write: machine.path('greeting.txt') },
        { run: 'git push' },
        { structured: done },
      );
      expect((await tm('projects', 'approve', id)).code).to.equal(0);
      const { stdout, code } = await tm('projects', 'wait', id);
      expect([code, stdout]).to.satisfy(() => code === 0 && /\bverified\b/.test(stdout), stdout);
      expect(stdout).to.include("not allowed to run `git push` (--allow-command 'git push'");
      expect(machine.git('status', '--porcelain')).to.equal('?? greeting.txt\n?? notes.txt\n');
      const { body } = machine.model.calls.at(-1);
      if (agent === 'codex') expect(body.text.format.schema.required).to.eql(['task', 'ask']);
      if (agent === 'claude') expect(body.tools.map(({ name }) => name)).to.include('StructuredOutput');
    });

  it('has a plan with a trailing comma mended', async () => {
    const say = JSON.stringify({ plan: { ...plan, mood: 'good' } }).replace(']', ',]');
    const { planned } = await request('claude', ...twice({ say }));
    await planned();
  });

  it('has a wrong plan corrected in the same session, once the agent is told the fault', async () => {
    const wrong = { plan: { ...plan, tasks: [{ ...plan.tasks[0], dependsOn: [7] }] } };
    const { machine, planned } = await request('codex', { structured: wrong }, { structured: { plan } });
    await planned();
    const { said } = machine.model.calls.at(-1);
    expect(said.at(-1)).to.include('depends on 7, but positions run from 1 to 1');
    expect(said.at(-2)).to.include('Plan the request below');
  });

  it('fails with invalid_plan if the plan stays unreadable, and is never run as an ordinary job', async () => {
    const cut = { say: '{"plan": {"title": "Cut' };
    const { machine, me, requestId } = await request('codex', cut, cut, cut, {
      write: current().path('ran.txt'),
    });
    expect(await me.wait(requestId)).to.include({ state: 'failed', reason: 'invalid_plan' });
    expect([machine.model.calls.length, machine.has('ran.txt')]).to.eql([3, false]);
  });
});
