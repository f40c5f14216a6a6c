// One `tm` process that is started again whenever it ends.
import { EventEmitter, once } from 'node:events';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { type Child, type Exit, describeExit, startChild } from '../../../sdk/children/child.js';
import { type ErrorBody, TmError, exitCodes, messageOf } from '../../../shared/contract/errors.js';
import type { ProcessStatus } from '../link/protocol.js';

/** A line that it printed. One that is not JSON, as from a crash, is `plain`. */
export type Line = Partial<ErrorBody> & { event?: string; plain?: string; [field: string]: unknown };

export interface Keeping {
  /** Called for each start. `args` follow `tm --json`. */
  next: () => { args: string[]; cwd: string; env: NodeJS.ProcessEnv };
  onLine: (line: Line) => void;
  /** After each end. With no delay, it is not started again. */
  onEnd: (end: { clean: boolean; fault?: string; delayMs?: number }) => void;
  /** Whether to go on after a fault that usually needs a person. */
  outlastsAnyFault?: () => boolean;
}

const tmScript = fileURLToPath(new URL('../../main.js', import.meta.url));

/** A run of this length shows that the fault has passed. */
const steadyMs = 60_000;

/** After SIGINT, for handing a job back or closing the database. */
const lastMs = 30_000;

export const restartDelayMs = (endsInARow: number) => Math.min(250 * 2 ** (endsInARow - 1), 30_000);

export class KeptProcess {
  status: ProcessStatus = { state: 'starting' };
  /** Resolves when it has ended for good. */
  readonly ended: Promise<void>;
  readonly #changes = new EventEmitter().setMaxListeners(0);
  readonly #stopping = new AbortController();
  #child?: Child;
  #error?: TmError;
  #ready?: Line;

  constructor(private readonly keeping: Keeping) {
    this.ended = this.#keep();
  }

  /** Its `ready` event. Rejects with its own error if it has been given up, or with its last after `withinMs`. */
  async ready(withinMs: number): Promise<Line> {
    const signal = AbortSignal.timeout(withinMs);
    while (this.status.state !== 'ready') {
      if (this.status.state === 'stopping')
        throw new TmError('not_ready', 'It was stopped before it was ready.');
      if (this.status.state === 'failed') throw this.#error as TmError;
      if (signal.aborted)
        throw new TmError(
          'not_ready',
          `It is not ready after ${withinMs / 1000} s, and is still being tried. ${this.status.fault ?? ''}`.trim(),
        );
      await once(this.#changes, 'change', { signal }).catch(() => undefined);
    }
    return this.#ready as Line;
  }

  /** Lets it finish its work, for at most `graceMs` if that is given. */
  stop(graceMs?: number): Promise<void> {
    if (!this.#stopping.signal.aborted) {
      this.#stopping.abort();
      this.#set({ state: 'stopping', pid: this.status.pid });
      this.#signal('SIGTERM');
    }
    if (graceMs === undefined) return this.ended;
    const timers = [
      setTimeout(() => this.#signal('SIGINT'), graceMs),
      setTimeout(() => this.#child?.end(), graceMs + lastMs),
    ];
    return this.ended.finally(() => timers.forEach(clearTimeout));
  }

  async #keep(): Promise<void> {
    const { signal } = this.#stopping;
    for (let endsInARow = 1; !signal.aborted; endsInARow++) {
      const since = performance.now();
      const exit = await this.#runOnce();
      if (signal.aborted) return this.keeping.onEnd({ clean: exit.code === exitCodes.done });
      if (performance.now() - since > steadyMs) endsInARow = 1;
      const fault = this.#error?.message ?? `It ${describeExit(exit)}.`;
      this.#error ??= new TmError('not_ready', fault);
      const delayMs =
        needsPerson(this.#error) && !this.keeping.outlastsAnyFault?.()
          ? undefined
          : restartDelayMs(endsInARow);
      this.#set({ state: delayMs === undefined ? 'failed' : 'restarting', fault });
      this.keeping.onEnd({ clean: false, fault, delayMs });
      if (delayMs === undefined) return;
      await sleep(delayMs, undefined, { signal }).catch(() => undefined);
    }
  }

  async #runOnce(): Promise<Exit> {
    this.#error = undefined;
    let child: Child;
    try {
      const { args, cwd, env } = this.keeping.next();
      child = await startChild({ command: process.execPath, args: [tmScript, '--json', ...args], cwd, env });
    } catch (error) {
      // Its folder may be on a disk that is not mounted yet.
      this.#error = new TmError('not_ready', `It could not be started: ${messageOf(error)}.`);
      return { code: exitCodes.failed, signal: null };
    }
    this.#child = child;
    if (this.#stopping.signal.aborted) this.#signal('SIGTERM');
    else this.#set({ ...this.status, state: 'starting', pid: child.pid });
    for (const stream of [child.stdout, child.stderr])
      createInterface(stream).on('line', (text) => this.#hear(text));
    return child.ended.finally(() => (this.#child = undefined));
  }

  #hear(text: string): void {
    const line = parseLine(text);
    if (line.error) this.#error = TmError.fromJSON({ error: line.error });
    this.keeping.onLine(line);
    if (line.event !== 'ready' || this.status.state !== 'starting') return;
    this.#ready = line;
    this.#set({ state: 'ready', pid: this.status.pid });
  }

  #signal(signal: NodeJS.Signals): void {
    try {
      if (this.#child) process.kill(this.#child.pid, signal);
    } catch {
      // It has just ended.
    }
  }

  #set(status: ProcessStatus): void {
    this.status = status;
    this.#changes.emit('change');
  }
}

/** Wrong settings, a revoked token, or anything else that the server refuses for good. */
function needsPerson({ kind }: TmError): boolean {
  return kind.exit !== exitCodes.failed || (kind.status !== undefined && !kind.retry);
}

function parseLine(text: string): Line {
  try {
    return text.startsWith('{') ? (JSON.parse(text) as Line) : { plain: text };
  } catch {
    return { plain: text };
  }
}

export function describeEnd(what: string, fault: string, delayMs?: number): string {
  const next =
    delayMs === undefined
      ? 'A restart cannot mend that. Mend it, and run "tm up" again.'
      : `It starts again in ${delayMs / 1000} s.`;
  return `${what} has ended. ${fault.replace(/(?<![.?]\)?)$/, '.')} ${next}`;
}
