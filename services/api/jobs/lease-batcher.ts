import { Bell } from '../../../shared/async/bell.js';
import { hasCode } from '../../../shared/contract/errors.js';
import type { JobStore } from '../../../shared/jobs/runtime-work.js';
import type { Caller } from '../authenticate.js';
import { stopping } from '../refusal.js';
import type { Crowds } from './crowds.js';
import { type Answer, type Place, type Request, finishAndClaim } from './finish-and-claim.js';

const largestBatch = 64;

/** Past this, a transaction was slow for a reason that waiting for more requests will not mend. */
const longestGatheringMs = 10;

interface Line {
  waiting: Waiting[];
  arrived: Bell;
}

interface Waiting extends Request {
  resolve: (answer: Answer) => void;
  reject: (error: unknown) => void;
}

/**
 * Where workers hand jobs in and take new ones. What arrives for a runtime while its transaction
 * is running goes into the next one together, so the lock and the commit are paid for once.
 */
export class LeaseBatcher {
  readonly #lines = new Map<string, Line & { served: Promise<void> }>();
  #stopped = false;

  constructor(
    private readonly store: JobStore,
    private readonly leaseMs: number,
    private readonly crowds: Crowds,
  ) {}

  submit(caller: Caller, runtimeId: string, request: Omit<Request, 'tokenId'>): Promise<Answer> {
    return new Promise((resolve, reject) => {
      if (this.#stopped) throw stopping();
      const entry = { ...request, tokenId: caller.tokenId, resolve, reject };
      const key = `${caller.id}:${runtimeId}`;
      const line = this.#lines.get(key);
      if (line) {
        line.waiting.push(entry);
        line.arrived.ring();
      } else {
        const opened = { waiting: [entry], arrived: new Bell() };
        this.#lines.set(key, { ...opened, served: this.#serve(key, opened, caller.id, runtimeId) });
      }
    });
  }

  async stop(): Promise<void> {
    this.#stopped = true;
    await Promise.all([...this.#lines.values()].map(({ served }) => served));
  }

  async #serve(key: string, line: Line, agentId: string, runtimeId: string): Promise<void> {
    const { waiting } = line;
    let steady = false;
    while (waiting.length > 0) {
      // Lets in the other requests that arrived in the same read.
      await new Promise(setImmediate);
      const began = performance.now();
      const place: Place = { agentId, runtimeId, leaseMs: this.leaseMs, steady };
      const { handedOut, ...done } = await this.#answer(waiting.splice(0, largestBatch), place);
      steady = done.steady;
      // Quick handlers are back within the time of a transaction. Not to wait for them would split
      // the workers into two halves that alternate for good, each paying for a whole transaction.
      if (handedOut > 0)
        await gather(line, handedOut, Math.min(performance.now() - began, longestGatheringMs));
    }
    this.#lines.delete(key);
  }

  /** `handedOut` is the number of jobs that the batch was given together. */
  async #answer(batch: Waiting[], place: Place): Promise<{ handedOut: number; steady: boolean }> {
    try {
      const { answers, steady } = await this.crowds.pace(place.runtimeId, () =>
        finishAndClaim(this.store, place, batch),
      );
      answers.forEach((answer, index) =>
        answer instanceof Error ? batch[index]?.reject(answer) : batch[index]?.resolve(answer),
      );
      return { handedOut: answers.filter((answer) => 'claimed' in answer && answer.claimed).length, steady };
    } catch (error) {
      if (batch.length === 1 || hasCode(error, 'unavailable', 'runtime_not_found'))
        batch.forEach(({ reject }) => reject(error));
      // One bad finish must not fail its neighbours.
      else for (const entry of batch) await this.#answer([entry], { ...place, steady: false });
      return { handedOut: 0, steady: false };
    }
  }
}

async function gather({ waiting, arrived }: Line, more: number, withinMs: number): Promise<void> {
  const [count, until] = [waiting.length + more, performance.now() + withinMs];
  while (waiting.length < count && performance.now() < until) await arrived.wait(until - performance.now());
}
