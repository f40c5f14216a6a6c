import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'chai';

/** For a change that nothing announces, such as a row's: looks until `look` gives something, and returns that. */
export async function until(look, withinMs = 30_000) {
  const deadline = Date.now() + withinMs;
  for (let pauseMs = 10; ; pauseMs = Math.min(100, pauseMs * 1.2)) {
    const value = await look();
    if (value) return value;
    if (Date.now() > deadline) throw new Error(`Never came true: ${look}`);
    await sleep(pauseMs);
  }
}

/** The error with which the promise rejects. With `code`, it must be that one. */
export async function refusal(promise, code) {
  const error = await promise.then(
    (value) => expect.fail(`expected a refusal, but got ${JSON.stringify(value)}`),
    (rejected) => rejected,
  );
  if (code) expect(error.code, error.message).to.equal(code);
  return error;
}

/** Keeps every event, so that one can be waited for whether it has come yet or not. */
export class EventLog {
  all = [];
  #waiters = new Set();
  #ended;

  add = (event) => {
    this.all.push(event);
    this.#waiters.forEach((check) => check());
  };

  /** No more will come, so whoever still waits is told why. */
  end(why) {
    this.#ended = why;
    this.#waiters.forEach((check) => check());
  }

  named(name) {
    return this.all.filter(({ event }) => event === name);
  }

  /** Resolves with the `count`th event of that name. */
  seen(name, count = 1) {
    return new Promise((resolve, reject) => {
      const check = () => {
        const event = this.named(name)[count - 1];
        if (event) resolve(event);
        else if (this.#ended) reject(new Error(`"${name}" never came: ${this.#ended}`));
        else return;
        this.#waiters.delete(check);
      };
      this.#waiters.add(check);
      check();
    });
  }
}
