import {
  createAcpHandler,
  createCommandHandler,
  createProcessHandler,
  createThreadHandler,
} from '@terminal-message/sdk';
import { expect } from 'chai';
import { attempt, inProject, useFolder } from '../support/handlers.js';
import { planOf, policyOf } from '../support/projects.js';
import { useServer } from '../support/server.js';
import { until } from '../support/waiting.js';

const command = process.execPath;
const [agent, module] = ['coding-agent.js', 'shed-handler.mjs'].map((name) =>
  inProject(`test/projects/programs/${name}`),
);

describe('every kind of handler runs a project', () => {
  const server = useServer();
  const folder = useFolder();

  for (const [kind, create] of Object.entries({
    '--handler': () => createThreadHandler(module),
    '--process': (cwd) => createProcessHandler({ command, args: [module, '--process'], cwd }),
    '--command': (cwd) => createCommandHandler({ command, args: [agent], cwd }),
    '--acp': (cwd) => createAcpHandler({ command, args: [agent, '--acp'], cwd }, { onWarning: () => {} }),
  })) {
    it(`${kind} plans, asks the requester, and has its work checked where it works`, async () => {
      const { me, bot, room } = await server.pair();
      const cwd = kind === '--handler' ? process.cwd() : folder.root();
      const checks = { here: { command: ['test', '.', '-ef', cwd] } };
      await server.worker(bot, { handler: await create(cwd), policy: policyOf(), checks });
      const { id } = await me.projects.open(bot.number, 'Paint the shed');
      const question = await until(async () =>
        (await me.getHistory(room)).messages.find(({ payload }) => payload.text === 'Which colour?'),
      );
      await me.send(room, 'Mavi', { replyTo: question.messageId });
      const { title, stopReason, turns, tasks } = await me.projects.wait(id);
      expect([title, stopReason, turns]).to.eql(['The shed', 'complete', 2]);
      expect(tasks.map(({ evidence, verified }) => [evidence, verified])).to.eql([
        ['Mavi', true],
        ['Mavi', false],
      ]);
    });
  }
});

describe("a coding agent's answer", () => {
  const planning = { planning: { checks: [] } };
  const onTask = {
    project: { id: 'p', title: 'The work', requester: '1234567897' },
    task: { id: 't', position: 1, title: 'Paint', acceptance: 'It has a colour', lastFailure: 'It peeled' },
  };
  const saying = (answer, turn) =>
    attempt(createCommandHandler({ command: 'printf', args: ['%s', answer] }), turn);
  const verdict = (task) => JSON.stringify({ task });

  it('is read from its last JSON object, whatever stands around or inside it', async () => {
    const task = { status: 'done', evidence: `Printed ${verdict({ status: 'dropped', reason: '}' })}` };
    const { result } = await saying(
      `First ${verdict({ status: 'open', reason: 'Wait' })}, then\n${verdict(task)} ✔ {`,
      onTask,
    );
    expect(result).to.eql({ task });
    for (const given of [planOf({}), { plan: planOf({}) }, { tasks: planOf({}).tasks, title: 'The work' }])
      expect((await saying(`So: ${JSON.stringify(given, null, 8)}.`, planning)).result).to.eql({
        plan: planOf({}),
      });
  });

  it('is mended if it is slightly wrong, and loses the keys that mean nothing', async () => {
    const task = "{title: 'Task 1', acceptance: 'It works', estimate: 2, check: null}";
    for (const answer of [
      `{"plan": {"title": "The work", "tasks": [${task},],},}`,
      `\`\`\`json\n{"why": "To be sure", // a remark\n "plan": {“title”: “The work”, "tasks": [${task}]}}\n\`\`\``,
    ])
      expect((await saying(answer, planning)).result).to.eql({ plan: planOf({}) });
    const { result } = await saying(
      '{"task": {"status": "done", "evidence": "Yes", "reason": "So",}, "ask": null}',
      onTask,
    );
    expect(result).to.eql({ task: { status: 'done', evidence: 'Yes' } });
  });

  it('is asked for again, with its fault named, if it cannot be mended', async () => {
    const [wrong, right] = [planOf({ dependsOn: [1] }), planOf({})].map((plan) => JSON.stringify({ plan }));
    const script = 'if grep -q "could not be used: .* depends on itself"; then echo "$1"; else echo "$0"; fi';
    const { result } = await attempt(
      createCommandHandler({ command: 'sh', args: ['-c', script, wrong, right] }),
      planning,
    );
    expect(result).to.eql({ plan: planOf({}) });
  });

  it("is read with no object around it, and though it holds the prompt's own word for a value", async () => {
    const task = { status: 'done', evidence: 'Added the column bio: TEXT' };
    for (const answer of [verdict(task), JSON.stringify(task)])
      expect((await saying(answer, onTask)).result).to.eql({ task });
  });

  it('keeps long evidence up to the limit', async () => {
    const { result } = await saying(verdict({ status: 'done', evidence: 'ş'.repeat(3000) }), onTask);
    expect(result.task.evidence).to.equal('ş'.repeat(2000));
  });

  it('claims nothing if it is prose, cut short, or without evidence', async () => {
    for (const reply of [
      'Done, all tests pass.',
      '{"task": {"status": "done", "evidence": "Ha',
      verdict({ status: 'done' }),
    ])
      expect((await saying(reply, onTask)).result).to.eql({ reply });
    expect((await saying('1. Think', planning)).result).to.eql({ reply: '1. Think' });
    expect((await saying('{"plan": {"title": "Cut', planning)).cause).to.equal('invalid_plan');
  });

  it('claims nothing if it only echoes the prompt, which holds the task, its last failure and how to ask', async () => {
    const { result } = await attempt(
      createCommandHandler({ command: 'cat', prompt: 'Be brief.\n{text}' }),
      onTask,
    );
    expect(result).to.have.all.keys('reply');
    for (const part of ['Be brief.', 'Paint', 'It has a colour', 'It peeled', '{"ask": [{"to": "1234567897"'])
      expect(result.reply).to.include(part);
  });

  it('is left as it is on an ordinary turn', async () => {
    const reply = verdict({ status: 'done', evidence: 'Yes' });
    expect((await saying(reply, {})).result).to.eql({ reply });
  });
});
