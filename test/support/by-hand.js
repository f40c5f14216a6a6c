// A runtime whose claims and finishes the test makes itself, over HTTP.
import { expect } from 'chai';
import { until } from './waiting.js';

export async function byHand(bot, policy = {}, options = {}) {
  const { id: runtimeId } = await bot.runtimes.register({ name: 'assistant', policy, ...options });
  const call = (name, input) => bot.connection.call(name, { runtimeId, ...input }, { retries: 0 });
  const end = ({ lease }, outcome, next) => call('jobs.finish', { lease, outcome, next });
  const inspect = () => bot.runtimes.inspect(runtimeId);
  return {
    id: runtimeId,
    inspect,
    end,
    /** The next job, or null if there is none now. */
    tryClaim: async (input) => (await call('jobs.claim', input)).job,
    /** Waits for the next job. */
    async claim() {
      const { job } = await call('jobs.claim', { waitMs: 30_000 });
      expect(job, 'a job to claim').to.not.equal(null);
      return job;
    },
    heartbeat: ({ lease }) => call('jobs.heartbeat', { lease }),
    progress: ({ lease }, batch, events) => call('jobs.progress', { lease, batch, events }),
    askPerson: ({ lease }, number, question, waitMs) => call('jobs.ask', { lease, number, question, waitMs }),
    finish: (job, result = {}, next) => end(job, { type: 'result', result }, next),
    fail: (job, fields) => end(job, { type: 'error', cause: 'handler_error', message: 'boom', ...fields }),
    /** Waits until the runtime gives this reason for not starting its jobs. */
    heldFor: (reason) => until(async () => [await inspect()].find((runtime) => runtime.reason === reason)),
    /** Waits until this many jobs are in that state. */
    counts: (state, count) => until(async () => (await inspect()).jobs[state] === count),
  };
}

export const ask = (from, to, text = 'a question', options = {}) =>
  from.send(to.number, text, { kind: 'question', ...options });

export async function askMany(from, to, count) {
  const questions = [];
  for (let n = 1; n <= count; n++) questions.push(await ask(from, to, `question ${n}`));
  return questions;
}

export const textOf = (job) => job.facts.message.payload.text;

export const textsOf = ({ messages }) => messages.map(({ payload }) => payload.text);

/** Waits until the asker is given this reason. */
export const waitsFor = (asker, { messageId }, reason) =>
  until(async () => (await asker.status(messageId)).reason === reason);
