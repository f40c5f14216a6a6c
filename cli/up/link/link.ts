// A command's connection to the supervisor.
import { once } from 'node:events';
import { type Socket, connect } from 'node:net';
import { fileURLToPath } from 'node:url';
import { startDaemon } from '../../../sdk/children/daemon.js';
import { configDirectory } from '../../../sdk/config/profiles.js';
import { TmError, hasCode } from '../../../shared/contract/errors.js';
import { logFolder } from '../state/folder.js';
import { type Answer, type Notice, type Requests, onLines, sendLine, supervisorSocket } from './protocol.js';

/** It does little for a long time, so it is given a small heap. */
export const supervisorArgs = [
  '--max-semi-space-size=1',
  fileURLToPath(new URL('../supervisor/main.js', import.meta.url)),
];

export class Link {
  readonly closed: Promise<unknown>;
  onNotice: (notice: Notice) => void = () => undefined;
  readonly #waiting = new Map<number, (answer: Answer) => void>();
  #lastId = 0;

  private constructor(private readonly socket: Socket) {
    this.closed = new Promise((resolve) => socket.once('close', resolve));
    onLines<Answer | Notice>(socket, (line) =>
      'event' in line ? this.onNotice(line) : this.#waiting.get(line.id)?.(line),
    );
  }

  /** None if no supervisor runs. */
  static async open(): Promise<Link | undefined> {
    const socket = connect(supervisorSocket());
    return once(socket, 'connect').then(
      () => new Link(socket),
      () => undefined,
    );
  }

  async call<Name extends keyof Requests>(
    name: Name,
    ...args: Parameters<Requests[Name]>
  ): Promise<Awaited<ReturnType<Requests[Name]>>> {
    const id = ++this.#lastId;
    const answered = new Promise<Answer>((resolve) => this.#waiting.set(id, resolve));
    sendLine(this.socket, { id, name, args });
    const answer = await Promise.race([answered, this.closed.then(() => undefined)]);
    this.#waiting.delete(id);
    if (!answer)
      throw new TmError(
        'supervisor_lost',
        `What runs the agents has ended; see ${logFolder()}. Run "tm up" again.`,
      );
    if (answer.error) throw TmError.fromJSON({ error: answer.error });
    return answer.value as Awaited<ReturnType<Requests[Name]>>;
  }

  close(): void {
    this.socket.destroy();
  }
}

/** Starts the supervisor if none runs, and waits until no other command is changing things. */
export async function lockedLink(onWait: () => void): Promise<Link> {
  const slow = setTimeout(onWait, 5000);
  try {
    // One that is just ending takes no more callers, and then the next is started.
    for (let tries = 5; ; tries--) {
      const link = (await Link.open()) ?? (await startSupervisor());
      try {
        if (!link) throw new TmError('supervisor_lost', `The supervisor did not start; see ${logFolder()}.`);
        await link.call('lock');
        return link;
      } catch (error) {
        if (tries === 0 || !hasCode(error, 'supervisor_lost')) throw error;
      }
    }
  } finally {
    clearTimeout(slow);
  }
}

async function startSupervisor(): Promise<Link | undefined> {
  const env = { ...process.env, TM_CONFIG_DIR: configDirectory() };
  const fault = await startDaemon({ command: process.execPath, args: supervisorArgs, cwd: '/', env });
  if (fault.startsWith('{')) throw TmError.fromJSON(JSON.parse(fault) as Required<Answer>);
  return Link.open();
}
