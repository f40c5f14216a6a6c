// Who calls a tool, and how.
import type { LocalOptions } from '../config/local-config.js';
import type { Credentials } from '../config/profiles.js';

/** Whose sessions these are, and under which settings. */
export interface Caller extends LocalOptions {
  /** Absent before `tm init`: commands run, and nobody is told of their exit. */
  owner?: Credentials;
}

export interface ToolOptions {
  /** Cancels the call. A command that is still in the foreground is killed. */
  signal?: AbortSignal;
  /** The job that starts the command, whose runtime its exit then wakes. Default: the one in `TM_CHAIN`. */
  job?: { chain: string };
  /** Shortens a longer `yieldMs` or `waitMs`, for a caller whose own time is limited. */
  maxWaitMs?: number;
}
