// Audits, while the drill runs, that work goes on and that health tells the truth.
import { setTimeout as sleep } from 'node:timers/promises';
import { retryPassingFaults } from '#dist/sdk/connection/retry.js';

export const goesOnWithinMs = 30_000;

export class Liveness {
  /** The longest that any runtime took, by occasion. */
  slowestMs = {};
  #silent = [];
  #unsound = [];
  #unnamed = [];

  constructor(drill, agents) {
    Object.assign(this, { drill, agents });
  }

  breaches() {
    const within = `within ${goesOnWithinMs / 1000} s`;
    return {
      [`every runtime answers ${within} of a fault's lifting, and while one replica is silent`]: this.#silent,
      [`every API reports no fault ${within} of a fault's lifting`]: this.#unsound,
      'a lasting fault is named by every API': this.#unnamed,
    };
  }

  /** Asks every runtime through that API. One that has spent its budget answers by saying so. */
  async expectAnswers(occasion, api) {
    const since = performance.now();
    const probe = async (to) => {
      const client = this.drill.askers[api];
      const id = await this.drill.ask({ to, kind: 'answer' }, client);
      const answered = await this.#comesTrue(since, async () => {
        const { state, reason } = await client.status(id);
        return state === 'answered' || reason === 'budget';
      });
      if (!answered)
        this.#silent.push({ occasion, to, ...(await retryPassingFaults(() => client.status(id))) });
    };
    await Promise.all(this.agents.map(probe));
    const kind = occasion.replace(/ \(.*/, '');
    this.slowestMs[kind] = Math.max(this.slowestMs[kind] ?? 0, Math.round(performance.now() - since));
  }

  async expectSound(occasion) {
    let faults;
    // Slowness is remembered for a while on purpose.
    const isSound = async () =>
      (faults = (await this.#faultsByApi()).flat()).every((code) => code === 'database_slow');
    if (!(await this.#comesTrue(performance.now(), isSound))) this.#unsound.push({ occasion, faults });
  }

  async expectNamed(fault, provoke = () => {}) {
    const isNamed = async () =>
      (await provoke(), await this.#faultsByApi()).every((codes) => codes.includes(fault));
    if (!(await this.#comesTrue(performance.now(), isNamed))) this.#unnamed.push(fault);
  }

  #faultsByApi() {
    const read = async ({ connection }) =>
      (await connection.call('server.health', {})).flatMap(({ faults }) => faults.map(({ code }) => code));
    return Promise.all(this.drill.askers.slice(0, 2).map(read));
  }

  async #comesTrue(since, look) {
    for (; performance.now() - since < goesOnWithinMs; await sleep(100))
      if (await look().catch(() => false)) return performance.now() - since < goesOnWithinMs;
    return false;
  }
}
