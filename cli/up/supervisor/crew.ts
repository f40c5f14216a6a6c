// The workers and bridges of one tm.yaml.
import { TmError } from '../../../shared/contract/errors.js';
import type { WantedBridge } from '../file/wanted.js';
import type { Notice, Status } from '../link/protocol.js';
import { type Applied, type AppliedAgent, readApplied } from '../state/applied.js';
import { logFolder } from '../state/folder.js';
import { keepVariables } from '../state/kept-variables.js';
import { keepBridge } from './bridge.js';
import { releaseEarlierWorkers } from './dead-workers.js';
import type { KeptProcess } from './kept-process.js';
import { keepWorker } from './worker.js';

const readyWithinMs = 120_000;

interface Member {
  /** Or the bridge's name. */
  agent: string;
  isBridge?: true;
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
    const claim = (terms: string): Member | undefined => {
      // One that waits to be started again is replaced, since `tm up` is how a mend is tried.
      const running = [...unclaimed].find((each) => each.terms === terms && !each.process.status.fault);
      if (running) unclaimed.delete(running);
      return running;
    };
    const workerFor = (agent: AppliedAgent): Member => {
      const terms = JSON.stringify([applied.server, agent.token, agent.runtime, agent.args, agent.digests]);
      return (
        claim(terms) ?? { agent: agent.name, terms, process: keepWorker(applied, agent, env, this.tell) }
      );
    };
    const bridgeFor = (bridge: WantedBridge): Member => {
      const values = bridge.variables.map((name) => env[name]);
      const terms = JSON.stringify([applied.server, applied.bridgeToken, bridge, values]);
      const start = () => keepBridge(applied, bridge, env, this.tell);
      return claim(terms) ?? { agent: bridge.name, isBridge: true, terms, process: start() };
    };
    this.#members = [
      ...applied.agents.flatMap((agent) => Array.from({ length: agent.workers }, () => workerFor(agent))),
      ...(applied.bridges ?? []).map(bridgeFor),
    ];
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

async function readyOrNamed({ agent, isBridge, process }: Member): Promise<void> {
  await process.ready(readyWithinMs).catch(({ code, message }: TmError) => {
    const what = isBridge ? `The bridge "${agent}"` : `The worker of ${agent}`;
    throw new TmError(code, `${what} did not start (logs: ${logFolder()}). ${message}`);
  });
}
