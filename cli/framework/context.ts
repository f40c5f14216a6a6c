import type { Command } from 'commander';
import { TerminalMessage } from '../../sdk/client/terminal-message.js';
import { type OperatorTools, toolsOf } from '../../sdk/exec/tools.js';
import { chosenProfile, listProfiles, resolveCredentials } from '../../sdk/config/profiles.js';
import { quoted } from '../output/format.js';
import { Output } from '../output/output.js';

export interface GlobalOptions {
  profile?: string;
  server?: string;
  config?: string;
  json?: boolean;
  compact?: boolean;
}

/** What a command runs with. */
export class Context {
  readonly output: Output;
  #client?: TerminalMessage;

  constructor(readonly globals: GlobalOptions) {
    this.output = new Output(globals);
  }

  /** Made on first use, so that a command which needs no profile works without one. */
  get client(): TerminalMessage {
    return (this.#client ??= new TerminalMessage({
      ...resolveCredentials(this.globals),
      config: this.globals.config,
    }));
  }

  /** Before the first `tm init` they work too, and nobody is told of an exit. */
  get tools(): OperatorTools {
    const nobody = listProfiles().length === 0 && chosenProfile(this.globals) === 'default';
    return nobody ? toolsOf({ config: this.globals.config }) : this.client.tools;
  }

  /** How a suggested command begins, so that it can be pasted as it stands. */
  get tm(): string {
    return this.globals.profile === undefined ? 'tm' : `tm --profile ${quoted(this.globals.profile)}`;
  }

  /** For a command that keeps running: fires on Ctrl-C, on SIGTERM, and when its reader has gone. */
  untilInterrupted(): AbortSignal {
    const interrupted = new AbortController();
    for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => interrupted.abort());
    return AbortSignal.any([interrupted.signal, this.output.closed]);
  }

  close(): void {
    this.#client?.disconnect();
  }
}

/** Makes a commander action of a function that takes the context, then the arguments, then the options. */
export function run<Args extends unknown[]>(body: (context: Context, ...args: Args) => void | Promise<void>) {
  return async function (this: Command, ...args: unknown[]): Promise<void> {
    const context = new Context(this.optsWithGlobals());
    try {
      await body(context, ...(args as Args));
    } finally {
      context.close();
    }
  };
}
