import type { TerminalMessage } from '../client/terminal-message.js';
import type { Check } from '../config/check-settings.js';
import type { Tools } from '../exec/tools.js';
import type { HandlerEnd } from './call-handler.js';
import type { Job } from './handler.js';

/** One call of a handler, and what this machine offers it. */
export interface Attempt {
  /** Its `signal` ends whatever a wrapper has begun. */
  job: Job;
  /** Absent in a trial, which has no server. */
  client?: TerminalMessage;
  checks: Map<string, Check>;
  tools?: Tools;
}

/** It may change the attempt on its way in, or its end on the way out, and knows nothing of the others. */
export type Wrapper = (
  attempt: Attempt,
  next: (attempt: Attempt) => Promise<HandlerEnd>,
) => Promise<HandlerEnd>;
