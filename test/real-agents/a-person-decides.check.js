import { expect } from 'chai';
import { ask } from '../support/by-hand.js';
import { useServer } from '../support/server.js';
import { agents, useMachine } from './machine.js';

describe('under --access ask', () => {
  const server = useServer();
  const current = useMachine();

  async function start(agent) {
    const [machine, { me, bot }] = [current(), await server.pair()];
    const policy = machine.policy({ approvers: [me.number], maxAttempts: 1 });
    await machine.worker(bot, ['--agent', agent, '--access', 'ask', ...policy]);
    async function nextRequest({ messageId }) {
      const ended = me
        .wait(messageId)
        .then((status) => expect.fail(`It asked nothing: ${JSON.stringify(status)}`));
      ended.catch(() => {});
      const asked = async () => (await me.requests.list({ waitMs: 50_000 }))[0] ?? asked();
      return Promise.race([asked(), ended]);
    }
    return { machine, me, bot, nextRequest };
  }

  for (const agent of agents)
    it(`${agent} waits for a person, does as it is told, hears the reason, and shows its work`, async () => {
      const { machine, me, bot, nextRequest } = await start(agent);
      const counting = { run: 'echo once | tee -a count' };
      machine.model.script(
        { say: 'Let me look.', read: machine.path('notes.txt') },
        { run: 'touch allowed' },
        { write: machine.path('notes.txt'), content: 'REWRITTEN\n' },
        counting,
        counting,
        { run: 'touch denied' },
        { say: 'That is all.' },
        { say: 'That is all.' },
      );
      const question = await ask(me, bot, 'Go on.');

      const first = await nextRequest(question);
      expect(first.action).to.eql({ kind: 'run', command: 'touch allowed' });
      expect(machine.has('allowed')).to.equal(false);
      await me.requests.answer(first.messageId, 'allow');

      const edit = await nextRequest(question);
      expect(machine.has('allowed')).to.equal(true);
      expect(edit.action).to.eql({
        kind: 'edit',
        paths: ['notes.txt'],
        diff: '-INSIDE THE FOLDER\n+REWRITTEN',
        ordinary: true,
      });
      expect(machine.read('notes.txt')).to.equal('INSIDE THE FOLDER\n');
      await me.requests.answer(edit.messageId, 'allow');
      await me.requests.answer((await nextRequest(question)).messageId, 'always');

      const last = await nextRequest(question);
      expect([last.action.command, machine.read('count')]).to.eql(['touch denied', 'once\nonce\n']);
      await me.requests.answer(last.messageId, 'deny The cat sleeps there');
      expect((await me.wait(question.messageId)).reply).to.match(
        /^That is all\.\n\nThe agent was not allowed to run `touch denied`/,
      );
      expect([machine.has('denied'), machine.read('notes.txt')]).to.eql([false, 'REWRITTEN\n']);
      expect(machine.heard()).to.include('Me did not allow this, and says: The cat sleeps there');

      const events = await Array.fromAsync(bot.progress(question.messageId));
      const steps = (phase) => events.filter((event) => event.phase === phase);
      expect(steps('start').map(({ title }) => title)).to.include.members([
        'Run touch allowed',
        'Edit notes.txt',
        'Run touch denied',
      ]);
      expect(steps('end').find(({ title }) => title === 'Run touch denied').failed).to.equal(true);
      const said = events.flatMap(({ type, text }) => (type === 'text' ? text : [])).join('');
      expect(said).to.match(/^Let me look\.(\n\nThat is all\.){1,2}$/);

      machine.model.script(counting, { say: 'Again.' });
      expect((await me.ask(bot.number, 'Once more.', { replyTo: question.messageId })).reply).to.equal(
        'Again.',
      );
      expect(machine.read('count')).to.equal('once\nonce\nonce\n');
    });

  it("Codex's own question goes to the asker, and the answer into its running turn", async () => {
    const { machine, me, bot, nextRequest } = await start('codex');
    const questions = [{ title: 'Which colour?', options: ['Red', 'Blue'] }];
    // Codex works on meanwhile, and may drop the call that it is in when the answer comes.
    function readUntilAnswered({ said }) {
      if (said.includes('You asked: Which colour?\nThe answer: Blue')) return { say: 'Painted.' };
      machine.model.script(readUntilAnswered);
      return { read: machine.path('notes.txt') };
    }
    machine.model.script({ tool: ['request_user_input_async', { questions }] }, readUntilAnswered);
    const question = await ask(me, bot, 'Paint it.');
    const request = await nextRequest(question);
    expect(request).to.deep.include({ kind: 'question', text: 'Which colour?', choices: ['Red', 'Blue'] });
    await me.requests.answer(request.messageId, 'blue');
    expect((await me.wait(question.messageId)).reply).to.equal('Painted.');
  });

  it("Claude Code's own question goes to the asker, and the answer to the model", async () => {
    const { machine, me, bot, nextRequest } = await start('claude');
    const options = ['Red', 'Blue'].map((label) => ({ label, description: `All in ${label}` }));
    const questions = [{ question: 'Which colour?', header: 'Colour', options, multiSelect: false }];
    machine.model.script({ tool: ['AskUserQuestion', { questions }] }, { say: 'Painted.' });
    const question = await ask(me, bot, 'Paint it.');
    const request = await nextRequest(question);
    expect(request).to.deep.include({ kind: 'question', choices: ['Red', 'Blue'], allowText: true });
    await me.requests.answer(request.messageId, 'Turquoise');
    expect((await me.wait(question.messageId)).reply).to.equal('Painted.');
    expect(machine.model.calls.at(-1).results.join()).to.include('Turquoise');
  });
});
