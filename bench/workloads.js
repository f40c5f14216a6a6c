// The same work for every system. A system has these methods:
//   stock(count, handlers)  queues that many questions
//   serve(handlers, tally)  starts handlers that call `tally.taken()`, and `tally.stored()` once the
//                           reply is committed; resolves to the function that stops them
//   send()                  stores one question
//   sql(text)               reads its database, whose `messages` have `id`, `reply_to` and `text`
import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { timed } from './measure.js';

/** Lets whatever follows a reply end before the next question, so that each finds the system at rest. */
const restMs = 3;

export const answerTo = (text) => `Answer to ${text}`;

class Tally {
  #stored = 0;
  #awaited;
  firstTakenAt;

  taken = () => void (this.firstTakenAt ??= performance.now());

  stored = (count = 1) => {
    this.#stored += count;
    if (this.#stored >= this.#awaited?.count) this.#awaited.resolve();
  };

  reaches(count) {
    return new Promise((resolve) => (this.#awaited = { count, resolve }));
  }
}

/** Takes questions all the way, eight at a time, until the compiler has seen every path. */
export async function warmUp(system, count) {
  const tally = new Tally();
  const answered = tally.reaches(count);
  const stop = await system.serve(8, tally);
  await pLimit(8).map(Array(count).keys(), () => system.send());
  await answered;
  await stop();
}

/** Jobs a second, from the first handler's start to the last reply's commit. */
export async function drain(system, count, handlers) {
  await system.stock(count, handlers);
  const tally = new Tally();
  const ended = tally.reaches(count).then(() => performance.now());
  const stop = await system.serve(handlers, tally);
  const ms = (await ended) - tally.firstTakenAt;
  await stop();
  return (count / ms) * 1000;
}

/** One handler. `ask` resolves to the milliseconds from the start of a send to its reply's commit. */
export async function askerOf(system) {
  const tally = new Tally();
  let asked = 0;
  async function ask() {
    const ms = await timed(() => Promise.all([tally.reaches(++asked), system.send()]));
    await sleep(restMs);
    return ms;
  }
  return { ask, stop: await system.serve(1, tally) };
}

export async function oneAtATime(system, count) {
  const { ask, stop } = await askerOf(system);
  const samples = [];
  while (samples.length < count) samples.push(await ask());
  await stop();
  return samples;
}

/** Raises unless there are that many questions, each with one reply, the right one. */
export async function checkReplies(system, count) {
  const [{ questions, answered }] = await system.sql(`
    SELECT count(*)::int AS questions, (count(*) FILTER (WHERE replies = ARRAY['${answerTo('')}' || text]))::int AS answered
    FROM messages LEFT JOIN (SELECT reply_to AS id, array_agg(text) AS replies FROM messages GROUP BY 1) r USING (id)
    WHERE reply_to IS NULL`);
  if (questions !== count || answered !== count)
    throw new Error(`Of ${count} questions, ${questions} were stored and ${answered} rightly answered.`);
}
