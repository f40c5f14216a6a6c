// The workers of one tm.yaml.
import { TmError } from '../../../shared/contract/errors.js';
import type { Notice, Status } from '../link/protocol.js';
import { type Applied, type AppliedAgent, readApplied } from '../state/applied.js';
import { logFolder } from '../state/folder.js';
import { keepVariables } from '../state/kept-variables.js';
import { releaseEarlierWorkers } from './dead-workers.js';
import type { KeptProcess } from './kept-process.js';
import { keepWorker } from './worker.js';

const readyWithinMs = 120_000;

interface Member {
  agent: string;
  /** All that it was started with. While this is the same, it is left running. */
  terms: string;
  process: KeptProcess;
}

export class Crew {
  #members: Member[] = [];
  /** Those that are finishing a job under earlier terms. */
  readonly #leaving = new Set<Member>();
  #last?: { applied: Applied; env: NodeJS.ProcessEnv };

  constructor(private readonly tell: (notice: Notice) => void) {}

  match(applied: Applied, env: NodeJS.ProcessEnv): void {
    if (!this.#last) releaseEarlierWorkers(applied, env);
    this.#last = { applied, env };
    this.keepVariables();
    const unclaimed = new Set(this.#members);
    const memberFor = (agent: AppliedAgent): Member => {
      const terms = JSON.stringify([applied.server, agent.token, agent.runtime, agent.args, agent.digests]);
      // One that waits to be started again is replaced, since `tm up` is how a mend is tried.
      const running = [...unclaimed].find((each) => each.terms === terms && !each.process.status.fault);
      if (running) unclaimed.delete(running);
      return running ?? { agent: agent.name, terms, process: keepWorker(applied, agent, env, this.tell) };
    };
    this.#members = applied.agents.flatMap((agent) =>
      Array.from({ length: agent.workers }, () => memberFor(agent)),
    );
    for (const member of unclaimed) {
      this.#leaving.add(member);
      void member.process.stop().then(() => this.#leaving.delete(member));
    }
  }

  matchAgain(): void {
    if (this.#last) this.match(readApplied(this.#last.applied.file) as Applied, this.#last.env);
  }

  keepVariables(): void {
    if (this.#last) keepVariables(this.#last.applied, this.#last.env);
  }

  async ready(): Promise<void> {
    const members = this.#members;
    try {
      await Promise.all(members.map(readyOrNamed));
    } catch (error) {
      // A later `tm up` has replaced the one that was waited for.
      if (members === this.#members) throw error;
      await this.ready();
    }
  }

  async stop(graceMs: number): Promise<void> {
    await Promise.all([...this.#members, ...this.#leaving].map(({ process }) => process.stop(graceMs)));
  }

  status(): Status['files'][number]['workers'] {
    return [...this.#members, ...this.#leaving].map(({ agent, process }) => ({ agent, ...process.status }));
  }
}

async function readyOrNamed({ agent, process }: Member): Promise<void> {
  await process.ready(readyWithinMs).catch(({ code, message }: TmError) => {
    throw new TmError(code, `The worker of ${agent} did not start (logs: ${logFolder()}). ${message}`);
  });
}
