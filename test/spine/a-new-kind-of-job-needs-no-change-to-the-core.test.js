import { readFileSync } from 'node:fs';
import { expect } from 'chai';
import { startApi } from '#dist/services/api/index.js';
import { startDispatcher } from '#dist/services/dispatcher/index.js';
import { startScanner } from '#dist/services/scanner/index.js';
import { jobKinds } from '#dist/shared/job-kinds/job-kinds.js';
import { KindTable } from '#dist/shared/jobs/job-kind.js';
import { carryOut, nextStates } from '#dist/shared/jobs/transitions.js';
import { createLogger } from '#dist/shared/platform/log.js';
import { ask, byHand } from '../support/by-hand.js';
import { TestServer } from '../support/server.js';

/** Drafts its answer in one step and sends it in a second, and apologises if it fails. */
const drafted = {
  takes: ({ text }) => text.startsWith('Carefully'),
  holdBack: (_, { message }) =>
    message.text.includes('never') ? { move: 'end', state: 'skipped' } : undefined,
  facts: (_, { step }) => ({ stage: step === 1 ? 'draft' : 'final' }),
  judge: (_, { step }, proposed) => (proposed.result && step === 1 ? { move: 'next_step' } : proposed),
  followEnd(work, { roomId, messageId: replyTo }, end) {
    const sorry = { id: crypto.randomUUID(), roomId, replyTo, senderId: work.runtime.agentId, text: 'Sorry' };
    if (end.state === 'dead_letter') work.post(sorry);
    return end;
  },
};

describe('a new kind of job', () => {
  const kinds = new KindTable({ drafted, ...jobKinds.byName });
  const starters = { api: startApi, scanner: startScanner, dispatcher: startDispatcher };
  const server = Object.assign(new TestServer({ leaseSeconds: 600 }), {
    launch: (name, settings) => starters[name](settings, createLogger(settings.logLevel), kinds),
  });
  let me, bot, runtime;
  before(() => server.open());
  after(() => server.close());
  beforeEach(async () => {
    ({ me, bot } = await server.pair());
    runtime = await byHand(bot, { maxAttempts: 1 });
  });

  it('takes its messages, and says what its handler is told and what a result means', async () => {
    const { messageId } = await ask(me, bot, 'Carefully, please');
    await ask(me, bot, 'Quickly');
    const told = [];
    while (told.length < 3) {
      const job = await runtime.claim();
      told.push([job.facts.kind, job.facts.stage]);
      await runtime.finish(job, { reply: `The ${job.facts.stage}` });
    }
    expect(told).to.eql([
      ['drafted', 'draft'],
      ['drafted', 'final'],
      ['message', undefined],
    ]);
    expect((await me.wait(messageId)).reply).to.equal('The final');
  });

  it('says whether it may start', async () => {
    const { messageId } = await ask(me, bot, 'Carefully, or never');
    await ask(me, bot, 'Quickly');
    expect((await runtime.claim()).facts.kind).to.equal('message');
    expect((await me.wait(messageId)).state).to.equal('unanswered');
  });

  it('says what follows its end, also in the dispatcher', async () => {
    const { messageId } = await ask(me, bot, 'Carefully, please');
    await runtime.claim();
    await server.advanceClock(601_000);
    expect((await me.wait(messageId)).reply).to.equal('Sorry');
  });
});

describe("a job's states", () => {
  it('are those of the diagram', () => {
    const page = readFileSync(new URL('../../docs/architecture.md', import.meta.url), 'utf8');
    const unwanted = ['cancelled', 'expired', 'skipped'];
    const drawn = [...page.matchAll(/^ {2}(\w+) --> (\w+):/gm)]
      .map(([, from, to]) => [from, to])
      .concat(['queued', 'running', 'suspended'].flatMap((from) => unwanted.map((to) => [from, to])));
    const allowed = Object.entries(nextStates).flatMap(([from, all]) => all.map((to) => [from, to]));
    expect(drawn).to.have.deep.members(allowed);
  });

  it('refuse a transition that it lacks', async () => {
    const job = { id: 'one', state: 'cancelled' };
    const error = await carryOut({}, job, { move: 'requeue' }).catch((refusal) => refusal);
    expect(error.message).to.equal('The job one is cancelled, and so cannot become queued.');
    expect(job.state).to.equal('cancelled');
  });
});
