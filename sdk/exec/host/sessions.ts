import { TmError, messageOf } from '../../../shared/contract/errors.js';
import { startChild } from '../../children/child.js';
import { execLimits } from '../../config/exec-limits.js';
import { type Launch, sessionNotFound } from '../protocol.js';
import type { ExecResult } from '../results.js';
import { onTerminal } from '../terminal/program.js';
import type { Activity } from './activity.js';
import { announceExit } from './exit-notice.js';
import { Session } from './session.js';

/** Every command of one profile. Only those that went to the background have an id that anyone knows. */
export class Sessions {
  readonly #running = new Set<Session>();
  readonly #background = new Map<
    string,
    { session: Session; release: () => void; expiry?: NodeJS.Timeout }
  >();

  constructor(private readonly activity: Activity) {}

  /** Starts the command, and answers when it ends or yields. Nobody could come back for it after `signal`. */
  async run(launch: Launch, signal: AbortSignal): Promise<ExecResult> {
    const session = await this.#start(launch);
    if (launch.yieldMs === undefined) session.write(Buffer.alloc(0), { eof: true });
    await session.waitFor('exit', launch.yieldMs, signal);
    if (signal.aborted) await session.kill('killed');
    if (session.exit) return { ...session.exit, ...session.output.all() };
    this.#keep(session);
    return { status: 'running', sessionId: session.id, tail: session.output.tail(execLimits.tailChars) };
  }

  list(): Session[] {
    return [...this.#background.values()].map(({ session }) => session);
  }

  get(sessionId: string): Session {
    const kept = this.#background.get(sessionId);
    if (!kept) throw sessionNotFound(sessionId);
    return kept.session;
  }

  forget({ id }: Session): void {
    const kept = this.#background.get(id);
    this.#background.delete(id);
    clearTimeout(kept?.expiry);
    kept?.release();
  }

  /** Kills and forgets everything, and returns how many commands were running. */
  async endAll({ known }: { known: boolean }): Promise<number> {
    const running = [...this.#running];
    if (known) for (const session of running) session.exitKnown.abort();
    await Promise.all(running.map((session) => session.kill('killed')));
    for (const session of this.list()) this.forget(session);
    return running.length;
  }

  async #start(launch: Launch): Promise<Session> {
    if (this.#running.size >= execLimits.runningSessions) {
      throw new TmError(
        'session_limit',
        `${execLimits.runningSessions} commands are running, which is the limit. Wait for one, or kill one.`,
      );
    }
    const child = await startChild(launch.pty ? onTerminal(launch.program) : launch.program).catch(
      (error) => {
        throw new TmError('exec_unavailable', `The command could not be started: ${messageOf(error)}`);
      },
    );
    const session = new Session(launch, child);
    this.#running.add(session);
    void session.ended.then(() => this.#running.delete(session));
    return session;
  }

  #keep(session: Session): void {
    this.#background.set(session.id, { session, release: this.activity.hold() });
    const releaseNotice = this.activity.hold();
    void session.ended.then((exit) => {
      this.#expireLater(session);
      return announceExit(session, exit).finally(releaseNotice);
    });
  }

  #expireLater(session: Session): void {
    const kept = this.#background.get(session.id);
    if (kept) kept.expiry = setTimeout(() => this.forget(session), session.launch.settings.cleanupMs);
    const finished = this.list().filter((other) => other.exit && other !== session);
    if (finished.length >= execLimits.finishedSessions) this.forget(finished[0]!);
  }
}
