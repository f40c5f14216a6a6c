import type { ClaimedJob } from '../../../shared/contract/schemas/jobs.js';
import type { ApiTopic } from '../../../shared/db/topics.js';
import { isCrowd } from '../../../shared/platform/crowd.js';
import { Gate } from '../gate.js';
import type { Answer } from './finish-and-claim.js';

/**
 * The jobs of a message that mentions many agents all lock one chain and one room. Let in together, they
 * would wait for each other on every connection of the pool, so their runtimes pass a narrow gate.
 */
export class Crowds {
  readonly #gate: Gate;
  readonly #runtimeIds = new Set<string>();

  constructor(patienceMs: number) {
    this.#gate = new Gate(2, patienceMs);
  }

  hear(topic: ApiTopic): void {
    if (topic.startsWith('crowd:')) this.#runtimeIds.add(topic.slice('crowd:'.length));
  }

  /** Word of such a message, or the claim of its job, sends the runtime's next transaction through the gate. */
  async pace<Result extends { answers: (Answer | Error)[] }>(
    runtimeId: string,
    transaction: () => Promise<Result>,
  ): Promise<Result> {
    const result = await (this.#runtimeIds.delete(runtimeId)
      ? this.#gate.pass('', transaction)
      : transaction());
    if (result.answers.some((answer) => 'claimed' in answer && isOfCrowd(answer.claimed)))
      this.#runtimeIds.add(runtimeId);
    return result;
  }
}

function isOfCrowd(job?: ClaimedJob | null): boolean {
  return isCrowd(job?.facts.message.attention?.mentions?.length);
}
