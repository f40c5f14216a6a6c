// Keeps the embedded server and the workers of every file that is up running, and ends when none is.
import { TmError } from '../../../shared/contract/errors.js';
import { version } from '../../../shared/installation/version.js';
import { type Notice, type Requests, type Status, usualGraceMs } from '../link/protocol.js';
import { type Applied, isLeftUp, leaveUp, listApplied, readApplied } from '../state/applied.js';
import { readRecord, serverRecord } from '../state/folder.js';
import { keptVariables } from '../state/kept-variables.js';
import { Crew } from './crew.js';
import { EmbeddedServer } from './server.js';

/** A command that is connected. */
export interface Caller {
  tell: (notice: Notice) => void;
  /** The file whose notices it hears. */
  file?: string;
  attached?: boolean;
}

export class Supervisor {
  readonly #callers = new Set<Caller>();
  readonly #crews = new Map<string, Crew>();
  readonly #stopping = new Map<Crew, string>();
  /** The first holds the lock. */
  #line: { caller: Caller; admit: () => void }[] = [];
  readonly #server = new EmbeddedServer((notice) => this.#callers.forEach(({ tell }) => tell(notice)));
  #ending?: Promise<void>;

  /** `exit` is called once everything has stopped. */
  constructor(private readonly exit: () => void) {}

  welcome(caller: Caller): Requests {
    this.#callers.add(caller);
    return {
      lock: () => this.#lock(caller),
      unlock: () => this.#unlock(caller),
      serve: (variables) => this.#server.serve(variables),
      attach: (file) => void Object.assign(caller, { file, attached: true }),
      detach: (file) => {
        for (const { tell } of this.#detach(file))
          tell({ event: 'detached', text: 'It now runs in the background; "tm down" stops it.' });
      },
      follow: () => this.#crews.forEach((crew) => crew.matchAgain()),
      run: (file, env) => {
        this.#run(readApplied(file) as Applied, env);
        caller.file = file;
      },
      ready: (file) =>
        this.#crews.get(file)?.ready() ?? Promise.reject(new TmError('not_ready', `${file} was taken down.`)),
      down: (files, graceMs) => this.#down(files, graceMs),
      keep: () => this.#crews.forEach((crew) => crew.keepVariables()),
      status: () => this.#status(),
    };
  }

  farewell(caller: Caller): void {
    this.#callers.delete(caller);
    if (caller.attached && caller.file) void this.#down([caller.file], 0);
    this.#unlock(caller);
  }

  /** At boot: runs what was last applied from each file that was left up. */
  resume(): void {
    const left = listApplied().filter(({ file }) => isLeftUp(file));
    const settings = readRecord<NodeJS.ProcessEnv>(serverRecord());
    if (settings && left.some(({ embedded }) => embedded))
      this.#server.serve(settings, true).catch(() => undefined);
    for (const applied of left) this.#run(applied, { ...process.env, ...keptVariables(applied) });
    void this.endIfIdle();
  }

  /** Resolves with whether it ends. */
  async endIfIdle(): Promise<boolean> {
    if (this.#crews.size + this.#stopping.size + this.#line.length > 0) return false;
    await this.end();
    return true;
  }

  /** What is up stays marked so, for the next boot. */
  end(): Promise<void> {
    return (this.#ending ??= (async () => {
      await Promise.all(
        [...this.#crews.values(), ...this.#stopping.keys()].map((crew) => crew.stop(usualGraceMs)),
      );
      await this.#server.stop();
      this.exit();
    })());
  }

  #lock(caller: Caller): Promise<void> {
    return new Promise((admit) => {
      // The caller sees the socket close, and starts the next supervisor.
      if (this.#ending) return;
      if (this.#line.push({ caller, admit }) === 1) admit();
    });
  }

  #unlock(caller: Caller): void {
    if (!this.#line.some((each) => each.caller === caller)) return;
    this.#line = this.#line.filter((each) => each.caller !== caller);
    this.#line[0]?.admit();
    void this.endIfIdle();
  }

  #run(applied: Applied, env: NodeJS.ProcessEnv): void {
    if (this.#ending)
      throw new TmError('supervisor_lost', 'The agents are being stopped. Run "tm up" again.');
    const { file } = applied;
    const crew = this.#crews.get(file) ?? new Crew((notice) => this.#tell(file, notice));
    leaveUp(file, true);
    this.#crews.set(file, crew);
    crew.match(applied, env);
  }

  async #down(files: string[], graceMs: number): Promise<boolean> {
    await Promise.all(files.map((file) => this.#stopFile(file, graceMs)));
    return this.endIfIdle();
  }

  async #stopFile(file: string, graceMs: number): Promise<void> {
    const running = this.#crews.get(file);
    if (running) this.#stopping.set(running, file);
    this.#crews.delete(file);
    leaveUp(file, false);
    const attached = this.#detach(file);
    const crews = [...this.#stopping].flatMap(([crew, of]) => (of === file ? crew : []));
    await Promise.all(crews.map((crew) => crew.stop(graceMs)));
    for (const crew of crews) this.#stopping.delete(crew);
    for (const { tell } of attached) tell({ event: 'down', text: 'Down.' });
  }

  #detach(file: string): Caller[] {
    const attached = [...this.#callers].filter((caller) => caller.attached && caller.file === file);
    for (const caller of attached) caller.attached = false;
    return attached;
  }

  #tell(file: string, notice: Notice): void {
    for (const caller of this.#callers) if (caller.file === file) caller.tell(notice);
  }

  #status(): Status {
    const files = [...this.#crews].map(([file, crew]) => ({ file, workers: crew.status() }));
    return {
      pid: process.pid,
      version,
      server: this.#server.status,
      files,
      stopping: [...this.#stopping.values()],
    };
  }
}
