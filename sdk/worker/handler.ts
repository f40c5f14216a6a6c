import type { Attachment } from '../../shared/contract/schemas/attachments.js';
import type { JobFacts } from '../../shared/contract/schemas/jobs.js';
import type { Message } from '../../shared/contract/schemas/messages.js';
import type { Note } from '../../shared/contract/schemas/notes.js';
import type { PolicyInput } from '../../shared/contract/schemas/policy.js';
import type { ProgressInput } from '../../shared/contract/schemas/progress.js';
import type { PersonAnswer, PersonQuestion } from '../../shared/contract/schemas/requests.js';
import type { HandlerResult, Usage } from '../../shared/contract/schemas/results.js';
import type { Program } from '../children/child.js';
import type { Tools } from '../exec/tools.js';

/** Reads what surrounds a job's message, as the worker's own identity. */
export interface JobContext {
  /**
   * The latest messages of the thread, oldest first, up to `limit` and to one page's bytes. For an
   * event that an earlier job caused, it is that job's thread.
   */
  thread(limit: number): Promise<Message[]>;
  /** The runtime's notes for the room. */
  notes(): Promise<Note[]>;
}

export interface JobFile {
  /** The sender's label. */
  name: string;
  type: string;
  path: string;
}

/** Private to one attempt, and removed with it. */
export interface JobFolders {
  /** Where `files` are. */
  readonly attachments: string;
  /** The plain files that are in it when the handler has ended go with the reply. */
  readonly outbox: string;
  /** For what no agent is to see. */
  readonly scratch: string;
  /** Brings a file of another message or of an answer into `attachments`. */
  fetch: (file: Attachment) => Promise<JobFile>;
}

export interface Job extends JobFacts {
  /** The message's files. */
  files: JobFile[];
  /** Absent only where a handler is called with no worker. */
  folders?: JobFolders;
  /** Fires on timeout, lost lease, cancel and stop. The handler then has one second to settle. */
  signal: AbortSignal;
  context: JobContext;
  /** With `worktree`: the folder to work in. What has changed there when the handler returns is committed. */
  cwd?: string;
  /** With `worktree`: the top of the user's checkout, and that of the worktree. */
  worktree?: { top: string; root: string };
  /** With `worktree`: what the last attempt changed in `cwd` was undone, or the thread's work was discarded. */
  filesWereReset?: boolean;
  /** Shows the asker how the work goes. A string is a note. It never waits or throws. */
  progress: (event: string | ProgressInput) => void;
  /** Waits for a person's answer. Meanwhile the job keeps its lease, and the handler's time does not run. */
  askPerson: (question: PersonQuestion) => Promise<PersonAnswer>;
  /** `exec` and `process`, if the local config has `tools.exec.enabled`. An exit wakes this runtime. */
  tools?: Tools;
  /** Under the meter: the base URL and the key for this attempt's model calls. */
  meter?: { url: string; token: string; providers: string[] };
  /** Under the meter or the sandbox: what each program of this attempt must be started through. */
  guard?: (program: Program, role?: 'check') => Program;
  /** Under the sandbox: whether the program could itself read that file of its folder. */
  isShown?: (path: string) => boolean;
  /** Under the sandbox, or with the handler's `needsTm`: the command that runs `tm` as this agent, in this chain. */
  tm?: string;
}

export interface Handler {
  (job: Job): HandlerResult | Promise<HandlerResult>;
  /**
   * Marks a costly run, such as a coding agent's. With no timeout given it has the policy's
   * `maxHandlerSeconds` in place of 20 s, and a result that it returns as it is stopped is kept.
   */
  runsLong?: boolean;
  /** The folder that it works in, and so where a check with no `cwd` of its own is run. */
  cwd?: string;
  /** The policy of a runtime that its worker creates with none given. */
  policyIfNew?: PolicyInput;
  /** Asks for `job.tm`. */
  needsTm?: boolean;
}

/** A failed attempt with a named cause. Its message is stored in the job's log; `detail` is not. */
export class HandlerError extends Error {
  override readonly name = 'HandlerError';
  readonly usage?: Usage;
  /** For the operator's own terminal only, since it may hold secrets. */
  readonly detail?: string;
  /** The fingerprint of an unknown error before any model output. Three in a row pause the runtime. */
  readonly startFault?: string;

  constructor(
    /** Lower-case letters and underscores. */
    readonly code: string,
    message: string,
    options: { usage?: Usage; detail?: string; startFault?: string } = {},
  ) {
    super(message);
    this.usage = options.usage;
    this.detail = options.detail;
    this.startFault = options.startFault;
  }
}
