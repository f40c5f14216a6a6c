// The embedded server, as a child of the supervisor.
import { isDeepStrictEqual } from 'node:util';
import type { Notice, ProcessStatus } from '../link/protocol.js';
import { KeptProcess, describeEnd } from './kept-process.js';
import { writeLog } from './log.js';
import { stamped } from './worker.js';

/** A recovery from a crash, or a migration, can be long. */
const readyWithinMs = 3_600_000;
const stopWithinMs = 30_000;

export class EmbeddedServer {
  #running?: { settings: NodeJS.ProcessEnv; process: KeptProcess };

  constructor(private readonly tell: (notice: Notice) => void) {}

  get status(): ProcessStatus | undefined {
    return this.#running?.process.status;
  }

  /** If `unattended`, no fault ends the tries: at boot, its address or its disk may come late. */
  async serve(variables: NodeJS.ProcessEnv, unattended = false): Promise<string> {
    if (!isDeepStrictEqual(this.#running?.settings, variables) || this.status?.fault) {
      await this.stop();
      const settings = { ...variables };
      this.#running = { settings, process: this.#keep(settings, unattended) };
    }
    return (await this.#running?.process.ready(readyWithinMs))?.url as string;
  }

  async stop(): Promise<void> {
    const running = this.#running;
    await running?.process.stop(stopWithinMs);
    if (this.#running === running) this.#running = undefined;
  }

  #keep(settings: NodeJS.ProcessEnv, unattended: boolean): KeptProcess {
    // Its settings are those that were kept, whichever shell started the supervisor.
    const inherited = Object.entries(process.env).filter(([name]) => !/^(TM_|DATABASE_URL$)/.test(name));
    return new KeptProcess({
      next: () => ({ args: ['serve'], cwd: '/', env: { ...Object.fromEntries(inherited), ...settings } }),
      outlastsAnyFault: () => unattended,
      onLine(line) {
        writeLog('server', line.plain ?? JSON.stringify(line));
        if (line.event !== 'ready') return;
        // The workers have this address now, also if the port was left to the system.
        settings.TM_PORT = new URL(line.url as string).port || '80';
        unattended = true;
      },
      onEnd: ({ fault, delayMs }) => {
        if (fault === undefined) return;
        const text = stamped(describeEnd('The server', fault, delayMs));
        writeLog('server', text);
        if (delayMs !== undefined) this.tell({ event: 'server_restarting', fault, delayMs, text });
      },
    });
  }
}
