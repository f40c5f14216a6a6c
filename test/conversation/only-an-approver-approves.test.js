import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'chai';
import { createThreadHandler, limits } from '@terminal-message/sdk';
import { ask, byHand, waitsFor } from '../support/by-hand.js';
import { useCli } from '../support/cli.js';
import { useServer } from '../support/server.js';
import { refusal, until } from '../support/waiting.js';

const run = (command) => ({ action: { kind: 'run', command } });
const nextRequest = async (person) => (await person.requests.list({ waitMs: 30_000 }))[0];
const replyWithAnswer = (question) => async (job) => ({
  reply: JSON.stringify(await job.askPerson(question)),
});
const answerIn = async (asker, { messageId }) => JSON.parse((await asker.wait(messageId)).reply);

describe('a request to a person', () => {
  const server = useServer({ registrationsPerMinute: 1000 });
  const cli = useCli();

  async function contactOf(bot, name, kind = 'human') {
    const other = await server.identity(name, kind);
    await server.befriend(other, bot);
    return other;
  }

  /** `me` asks; Ann and Bob approve, and so would Robot if it were a person. */
  async function running(policy) {
    const { me, bot, room } = await server.pair();
    const [ann, bob] = [await contactOf(bot, 'Ann'), await contactOf(bot, 'Bob')];
    const robot = await contactOf(bot, 'Robot', 'agent');
    const queue = await byHand(bot, { approvers: [ann.number, bob.id, robot.number], ...policy });
    const question = await ask(me, bot);
    return { me, bot, room, ann, bob, robot, queue, question, job: await queue.claim() };
  }

  it('goes to the asker in the thread, names its choices, and its answer starts no job', async () => {
    const { me, bot, room } = await server.pair();
    const file = cli.file(
      'asks.mjs',
      `export const handle = async (job) => ({ reply: JSON.stringify(await job.askPerson({ text: 'Which?', choices: ['Red', 'Blue'] })) });`,
    );
    const policy = { triggers: ['questions', 'direct'] };
    const worker = await server.worker(bot, { handler: await createThreadHandler(file), policy });
    const question = await ask(me, bot);
    const request = await nextRequest(me);
    expect(request).to.deep.include({ kind: 'question', text: 'Which?', choices: ['Red', 'Blue'] });
    expect(await me.status(question.messageId)).to.include({ state: 'waiting', reason: 'person' });
    const replyTo = request.messageId;
    expect((await refusal(me.send(room, 'Green', { replyTo }), 'invalid_answer')).message).to.include(
      '"Red", "Blue"',
    );
    await me.send(room, ' blue\n', { replyTo });
    expect(await answerIn(me, question)).to.include({ state: 'answered', choice: 'Blue' });
    expect((await me.status(replyTo)).state).to.equal('answered');
    expect((await me.getThread(room, question.messageId)).messages).to.have.length(4);

    const last = await ask(me, bot);
    await nextRequest(me);
    expect(worker.events.named('claimed').map(({ jobKey }) => jobKey.split(':')[1])).to.eql([
      question.messageId,
      last.messageId,
    ]);
  });

  it('cannot be approved by an asker who is no approver, by any agent, or from inside a job', async () => {
    const { me, bot, ann, robot, queue, job } = await running();
    await queue.askPerson(job, 1, run('make'));
    const { messageId, conversationId } = await nextRequest(ann);
    for (const other of [me, robot]) {
      expect(await other.requests.list()).to.eql([]);
      await refusal(other.requests.answer(messageId, 'allow'), 'request_not_found');
    }
    await refusal(bot.requests.answer(messageId, 'allow'), 'forbidden');
    await bot.send(conversationId, 'allow', { replyTo: messageId });
    await refusal(ann.requests.answer(messageId, { choice: 'allow', chain: job.facts.chain }), 'forbidden');
    await refusal(ann.send(conversationId, 'allow', { replyTo: messageId, job: job.facts }), 'forbidden');
    await refusal(
      ann.schedules.add(conversationId, 'allow', { replyTo: messageId, inMs: 0 }),
      'invalid_request',
    );
    await refusal(ann.requests.answer(messageId, 'allow, but only in /tmp'), 'invalid_answer');
    expect(await queue.askPerson(job, 1, run('make'))).to.eql({ state: 'waiting' });

    await ann.requests.answer(messageId, 'deny use ninja');
    expect(await queue.askPerson(job, 1, run('make'))).to.deep.include({
      choice: 'deny',
      text: 'use ninja',
      by: { id: ann.id, number: ann.number, name: 'Ann' },
    });
  });

  it('has one outcome when two answers come at once, and tells the loser', async () => {
    const { ann, bob, queue, job } = await running();
    for (let number = 1; number <= 10; number++) {
      await queue.askPerson(job, number, run('make'));
      const [anns, bobs] = [await nextRequest(ann), await nextRequest(bob)];
      const tries = await Promise.allSettled([
        ann.requests.answer(anns.messageId, 'allow'),
        bob.requests.answer(bobs.messageId, 'deny'),
      ]);
      const [[won], lost] = ['value', 'reason'].map((key) => tries.flatMap((one) => one[key] ?? []));
      expect(lost.map(({ code }) => code)).to.eql(['request_ended']);
      expect(lost[0].message).to.include(
        `${won.answer.by.name} has answered it already: ${won.answer.choice}`,
      );
      expect((await queue.askPerson(job, number, run('make'))).choice).to.equal(won.answer.choice);
      const states = [(await ann.status(anns.messageId)).state, (await bob.status(bobs.messageId)).state];
      expect(states).to.have.members(['answered', 'cancelled']);
    }
  });

  const ends = {
    ends: ({ queue, job }) => queue.end(job, { type: 'stopped' }),
    'loses its lease': ({ queue }) =>
      server
        .sql('UPDATE attempts SET expires_at = tm_now() WHERE runtime_id = $1', [queue.id])
        .then(() => server.sql('UPDATE runtimes SET due_at = tm_now() WHERE id = $1', [queue.id])),
  };
  for (const [how, end] of Object.entries(ends)) {
    it(`is withdrawn when its attempt ${how}, and cannot approve the retry`, async () => {
      const world = await running();
      const { ann, queue, job } = world;
      await queue.askPerson(job, 1, run('make'));
      const old = await nextRequest(ann);
      await end(world);
      expect(await ann.requests.list()).to.eql([]);
      const retry = await queue.claim();
      await refusal(queue.askPerson(job, 2, run('make')), 'lease_lost');
      await queue.askPerson(retry, 1, run('make'));
      expect(
        (await refusal(ann.requests.answer(old.messageId, 'always'), 'request_ended')).message,
      ).to.include('withdrawn');
      expect(await queue.askPerson(retry, 1, run('make'))).to.eql({ state: 'waiting' });
      expect((await ann.wait(old.messageId)).state).to.equal('cancelled');
    });
  }

  it('is withdrawn when the question is cancelled', async () => {
    const { me, ann, queue, job, question } = await running();
    await queue.askPerson(job, 1, run('make'));
    const { messageId } = await nextRequest(ann);
    await me.cancel(question.messageId);
    await refusal(ann.requests.answer(messageId, 'allow'), 'request_ended');
    expect(await queue.askPerson(job, 1, run('make'))).to.eql({ state: 'cancelled', choice: 'deny' });
  });

  it('is denied after approvalSeconds', async () => {
    const { ann, bot, queue, job } = await running({ approvalSeconds: 1 });
    expect(await queue.askPerson(job, 1, run('make'), 30_000)).to.eql({ state: 'expired', choice: 'deny' });
    const [{ messageId }] = (await ann.getHistory(bot.number)).messages;
    expect((await refusal(ann.requests.answer(messageId, 'allow'), 'request_ended')).message).to.include(
      'time ran out',
    );
  });

  it('is refused at once, with the mend, if nobody can approve', async () => {
    const { me, queue, job } = await running({ approvers: [] });
    const { state, choice, reason } = await queue.askPerson(job, 1, run('make'), 30_000);
    expect([state, choice, await me.requests.list()]).to.eql(['unanswered', 'deny', []]);
    expect(reason).to.include('"approvers"').and.include('tm agents adopt');
  });

  it('is not made again after "always", for the same command or for plain edits, in that thread alone', async () => {
    const { me, bot, ann, bob, queue, job, question } = await running();
    const edit = (path, ordinary) => ({ action: { kind: 'edit', paths: [path], diff: '+x', ordinary } });
    let number = 0;
    const choiceOf = async (leased, asked) => (await queue.askPerson(leased, ++number, asked)).choice;
    for (const asked of [run('make'), edit('a.txt', true)]) {
      await choiceOf(job, asked);
      await ann.requests.answer((await nextRequest(ann)).messageId, 'always');
    }
    await queue.finish(job, { reply: 'Done' });

    await ask(me, bot, 'More', { replyTo: question.messageId });
    const followUp = await queue.claim();
    expect([await choiceOf(followUp, run('make')), await choiceOf(followUp, edit('b.txt', true))]).to.eql([
      'always',
      'always',
    ]);
    const elsewhere = { action: { kind: 'run', command: 'make', cwd: '/' } };
    for (const asked of [run('make install'), elsewhere, edit('.git/config')])
      expect(await choiceOf(followUp, asked)).to.equal(undefined);
    await queue.finish(followUp, { reply: 'Done' });

    await ask(me, bot, 'Another thread');
    const other = await queue.claim();
    expect(await choiceOf(other, run('make'))).to.equal(undefined);
    await queue.finish(other, { reply: 'Done' });

    await bot.runtimes.configure(queue.id, { version: 1, policy: { approvers: [bob.number] } });
    await ask(me, bot, 'Once Ann approves no more', { replyTo: question.messageId });
    expect(await choiceOf(await queue.claim(), run('make'))).to.equal(undefined);
  });

  it('keeps all of a command that is longer than a message, and says so in the message', async () => {
    const { ann, queue, job } = await running();
    const command = `${'echo padding\n'.repeat(3000)}rm -rf build`;
    await queue.askPerson(job, 1, run(command));
    const { messageId, conversationId, text, action } = await nextRequest(ann);
    expect([text.includes('│ rm -rf build'), action.command]).to.eql([true, command]);
    const { payload } = await ann.getMessage(conversationId, messageId);
    expect(Buffer.byteLength(payload.text)).to.be.at.most(limits.textBytes);
    expect(payload.text).to.include(`Read it all with "tm approvals ${messageId}"`);
    expect(payload.request).to.deep.include({ kind: 'permission', choices: ['allow', 'always', 'deny'] });
  });

  it("waits through a restart of the server, and for longer than the handler's time limit", async () => {
    const { me, bot } = await server.pair();
    const policy = { approvers: [me.number], maxHandlerSeconds: 1, maxAttempts: 1 };
    await server.worker(bot, { handler: replyWithAnswer(run('make')), policy });
    const question = await ask(me, bot);
    const before = await nextRequest(me);
    for (const name of ['api', 'dispatcher', 'scanner']) await server.stop(name);
    await sleep(1500);
    for (const name of ['api', 'dispatcher', 'scanner']) await server.start(name);
    await waitsFor(me, question, 'person');
    expect(await me.requests.list()).to.eql([before]);
    await me.requests.answer(before.messageId, 'allow');
    expect(await answerIn(me, question)).to.include({ state: 'answered', choice: 'allow' });
  });

  it("lets the handler's time run on after the answer, and never past the question's deadline", async () => {
    const { me, bot } = await server.pair();
    const causes = [];
    async function handler({ askPerson, signal }) {
      await askPerson({ text: 'Shall I?' });
      await sleep(600_000, undefined, { signal }).catch(() => causes.push(signal.reason.code));
    }
    await server.worker(bot, { handler, policy: { maxHandlerSeconds: 1, maxAttempts: 1 } });
    const { messageId } = await ask(me, bot);
    await me.requests.answer((await nextRequest(me)).messageId, 'Yes');
    expect((await me.wait(messageId)).state).to.equal('failed');
    expect((await me.ask(bot.number, 'Soon', { deadlineInMs: 3000 })).state).to.equal('expired');
    await until(() => causes.length === 2);
    expect(causes).to.eql(['timeout', 'timeout']);
  });
});
