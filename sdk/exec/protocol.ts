// A call is one connection: the host greets, the client sends a line of JSON, and the host answers
// with one. A client that hangs up before the answer has cancelled its call.
import { type ErrorBody, TmError } from '../../shared/contract/errors.js';
import type { Program } from '../children/child.js';
import type { Credentials } from '../config/profiles.js';
import type { ProcessCall } from './calls.js';
import type { ExecSettings } from '../config/exec-settings.js';

/** Until this arrives the host has read nothing, so a call that breaks off sooner is safe to repeat. */
export const greeting = '\n';

/** A command with every decision made. The caller's config and environment apply, never the host's. */
export interface Launch {
  command: string;
  program: Program & { cwd: string };
  pty: boolean;
  timeoutMs: number;
  /** Absent if the command stays in the foreground. */
  yieldMs?: number;
  settings: ExecSettings;
  /** Who is told of the exit. */
  owner?: Credentials;
  chain?: string;
}

export type HostRequest = { launch: Launch } | { process: ProcessCall } | { shutdown: true };
export type HostAnswer = { value: unknown } | ErrorBody;

export function sessionNotFound(sessionId: string): TmError {
  return new TmError(
    'session_not_found',
    `There is no session ${JSON.stringify(sessionId)}. The action "list" shows those that are kept.`,
  );
}
