// Audits that memory stays flat, in the processes that no fault kills.
import { percentile } from '../../bench/measure.js';
import { residentMegabytes } from '../../bench/process-usage.js';

/** Until then heaps, pools and compiled code still grow to their working size. */
export const warmAfterQuestions = 25_000;
const allowedGrowth = 1.15;

const median = (values) => Math.round(percentile(values, 0.5));

export class Memory {
  #watched;

  constructor(fleet) {
    this.#watched = fleet.spared().map(({ role, child }) => ({ role, pid: child.pid, readings: [] }));
  }

  read() {
    if (process.platform !== 'linux') return;
    for (const { pid, readings } of this.#watched) readings.push(residentMegabytes(pid));
  }

  /** For each role, the median of each quarter of the readings. */
  byQuarter() {
    const quarters = (all) =>
      [0, 1, 2, 3].map((n) => median(all.slice((n * all.length) / 4, Math.ceil(((n + 1) * all.length) / 4))));
    return Object.fromEntries(this.#watched.map(({ role, readings }) => [role, quarters(readings)]));
  }

  breaches() {
    const grown = Object.entries(this.byQuarter()).filter(
      ([, [, second, , last]]) => !(last <= second * allowedGrowth),
    );
    return { 'memory is flat from the second quarter to the last': grown };
  }
}
