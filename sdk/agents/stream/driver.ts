import type { Exit, Program } from '../../children/child.js';
import type { Fault } from '../../children/run-program.js';
import type { AgentEvent } from './events.js';

/** A driver's hold on its running program. */
export interface Link {
  emit: (event: AgentEvent) => void;
  /** Writes one line of JSON to stdin. */
  send: (message: unknown) => void;
  endInput: (text?: string) => void;
  onOutput: (listener: (chunk: Buffer) => void) => void;
  /** Each line of stdout that is JSON. */
  onMessage: (listener: (message: unknown) => void) => void;
  /** Each line of stderr. */
  onLog: (listener: (line: string) => void) => void;
  /** How the program is asked to give up its work, shortly before it is ended. */
  onInterrupt: (listener: () => void) => void;
  /** Ends the program if it has not exited within that time. Infinity takes that back. */
  expectExit: (withinMs: number) => void;
  stop: (fault?: Fault) => void;
  /** After the last of its output has been heard. */
  ended: Promise<{ exit: Exit; fault?: Fault }>;
}

/** One start of a program, and the driver that speaks with it. */
export interface Run {
  program: Program & { cwd: string };
  drive: (link: Link) => void | Promise<void>;
  /** What the program should have done before it exited, for the error if it did not. */
  expected: string;
}

/** What the agent is told of a step that was not allowed, where its protocol can carry words. */
export const refusalWords =
  'The operator has not allowed this. Do not try to reach the same end another way. Go on without it, and say what you could not do.';

export const noAnswerWords = 'Nobody has answered. Choose for yourself, and say what you assumed.';

/** How long a program that has given its result may be silent before it is taken to be stuck. */
export const lingerMs = 10_000;
