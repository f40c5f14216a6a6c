import { randomBytes } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { TmError } from '../../../shared/contract/errors.js';
import type { Child, Exit } from '../../children/child.js';
import { execLimits } from '../../config/exec-limits.js';
import type { Launch } from '../protocol.js';
import type { ExitStatus, SessionStatus, SessionSummary } from '../results.js';
import { Output } from './output.js';
import { sessionName } from './session-name.js';
import { TerminalState } from './terminal-state.js';

const endOfFile = '\u0004';

/** One command, from its start until it is forgotten. */
export class Session {
  readonly id = randomBytes(6).toString('hex');
  readonly output: Output;
  readonly terminal?: TerminalState;
  /** Aborts when the agent needs no notice: it saw the exit, or caused it. */
  readonly exitKnown = new AbortController();
  readonly ended: Promise<ExitStatus>;
  exit?: ExitStatus;
  readonly #events = new EventEmitter().setMaxListeners(0);
  readonly #startedAt = new Date();
  #endedAt?: Date;
  #reason: ExitStatus['reason'];
  #midLine = false;

  constructor(
    readonly launch: Launch,
    private readonly child: Child,
  ) {
    this.output = new Output(launch.settings);
    if (launch.pty) this.terminal = new TerminalState();
    for (const stream of ['stdout', 'stderr'] as const) {
      child[stream].setEncoding('utf8').on('data', (text: string) => {
        this.output.append(stream, text);
        const answer = this.terminal?.read(text);
        if (answer && child.stdin.writableLength === 0) child.stdin.write(answer);
        this.#events.emit('news');
      });
    }
    const timer = setTimeout(() => void this.kill('timeout'), launch.timeoutMs);
    this.ended = child.ended.then((exit) => {
      clearTimeout(timer);
      this.#endedAt = new Date();
      this.exit = this.#statusOf(exit);
      this.#events.emit('news');
      this.#events.emit('exit');
      return this.exit;
    });
  }

  get status(): SessionStatus {
    return this.exit ?? { status: 'running' };
  }

  get summary(): SessionSummary {
    const { command, program, pty } = this.launch;
    return {
      sessionId: this.id,
      name: sessionName(command),
      ...this.status,
      command,
      workdir: program.cwd,
      pty,
      pid: this.child.pid,
      startedAt: this.#startedAt.toISOString(),
      endedAt: this.#endedAt?.toISOString(),
    };
  }

  /** Resolves at the exit, when the time is up or when the signal aborts; for `news`, at output too. */
  waitFor(event: 'news' | 'exit', ms: number | undefined, signal: AbortSignal): Promise<void> {
    if (this.exit || ms === 0 || signal.aborted) return Promise.resolve();
    return new Promise((resolve) => {
      const done = () => {
        clearTimeout(timer);
        signal.removeEventListener('abort', done);
        this.#events.off(event, done);
        resolve();
      };
      const timer = ms === undefined ? undefined : setTimeout(done, ms);
      signal.addEventListener('abort', done);
      this.#events.on(event, done);
    });
  }

  write(bytes: Buffer, { eof = false } = {}): void {
    const { stdin } = this.child;
    if (this.exit)
      throw new TmError('session_ended', `Session ${this.id} has ended. Read its output with poll or log.`);
    if (!stdin.writable) throw new TmError('input_refused', `The input of session ${this.id} is closed.`);
    if (stdin.writableLength > execLimits.inputBytes) {
      throw new TmError(
        'input_refused',
        `Session ${this.id} has yet to read ${stdin.writableLength} bytes. Write again once it has.`,
      );
    }
    stdin.write(bytes);
    if (bytes.length > 0) this.#midLine = !/[\r\n]/.test(String.fromCharCode(bytes.at(-1)!));
    if (!eof) return;
    // A terminal takes C-d for the end of input only at the start of a line; elsewhere it hands over the line.
    if (this.terminal) stdin.write(endOfFile.repeat(this.#midLine ? 2 : 1));
    else stdin.end();
    this.#midLine = false;
  }

  kill(reason: ExitStatus['reason']): Promise<ExitStatus> {
    if (!this.exit) {
      this.#reason ??= reason;
      // A terminal's process gives its program the grace, and needs a moment more to report how it ended.
      this.child.end(execLimits.killGraceMs * (this.terminal ? 3 : 1));
    }
    return this.ended;
  }

  #statusOf({ code, signal }: Exit): ExitStatus {
    return {
      status: code === 0 && !this.#reason ? 'completed' : 'failed',
      exitCode: code,
      ...(signal && { signal }),
      ...(this.#reason && { reason: this.#reason }),
    };
  }
}
