import { hasCode } from '../../../shared/contract/errors.js';
import type { Store } from '../../../shared/db/store.js';
import type { Caller } from '../identities/authenticate.js';
import { stopping } from '../refusal.js';
import { type Answer, type Request, carryOut } from './batch.js';

const largestBatch = 64;

interface Waiting extends Request {
  resolve: (answer: Answer) => void;
  reject: (error: unknown) => void;
}

/**
 * Where workers hand jobs in and take new ones. What arrives for a runtime while its transaction
 * is running goes into the next one together, so the lock and the commit are paid for once.
 */
export class Exchange {
  readonly #lines = new Map<string, { waiting: Waiting[]; served: Promise<void> }>();
  #stopped = false;

  constructor(
    private readonly store: Store,
    private readonly leaseMs: number,
  ) {}

  submit(caller: Caller, runtimeId: string, request: Omit<Request, 'tokenId'>): Promise<Answer> {
    return new Promise((resolve, reject) => {
      if (this.#stopped) throw stopping();
      const entry = { ...request, tokenId: caller.tokenId, resolve, reject };
      const key = `${caller.id}:${runtimeId}`;
      const line = this.#lines.get(key);
      if (line) return void line.waiting.push(entry);
      const waiting = [entry];
      this.#lines.set(key, { waiting, served: this.#serve(key, waiting, caller.id, runtimeId) });
    });
  }

  async stop(): Promise<void> {
    this.#stopped = true;
    await Promise.all([...this.#lines.values()].map(({ served }) => served));
  }

  async #serve(key: string, waiting: Waiting[], agentId: string, runtimeId: string): Promise<void> {
    while (waiting.length > 0) {
      // Lets in the other requests that arrived in the same read.
      await new Promise(setImmediate);
      await this.#answer(waiting.splice(0, largestBatch), agentId, runtimeId);
    }
    this.#lines.delete(key);
  }

  async #answer(batch: Waiting[], agentId: string, runtimeId: string): Promise<void> {
    try {
      const answers = await carryOut(this.store, { agentId, runtimeId, leaseMs: this.leaseMs }, batch);
      answers.forEach((answer, index) =>
        answer instanceof Error ? batch[index]?.reject(answer) : batch[index]?.resolve(answer),
      );
    } catch (error) {
      if (batch.length === 1 || hasCode(error, 'unavailable', 'runtime_not_found'))
        return batch.forEach(({ reject }) => reject(error));
      // One bad finish must not fail its neighbours.
      for (const entry of batch) await this.#answer([entry], agentId, runtimeId);
    }
  }
}
