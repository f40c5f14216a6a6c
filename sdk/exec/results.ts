// What the two tools return.

export interface ExitStatus {
  status: 'completed' | 'failed';
  /** Null if a signal ended the command. */
  exitCode: number | null;
  signal?: string;
  reason?: 'timeout' | 'killed';
}

export type SessionStatus = ExitStatus | { status: 'running' };

export interface Captured {
  output: string;
  /** Characters before `output` that a cap dropped. */
  dropped?: number;
}

export type ExecResult = (ExitStatus & Captured) | { status: 'running'; sessionId: string; tail: string };

export type SessionSummary = SessionStatus & {
  sessionId: string;
  name: string;
  command: string;
  workdir: string;
  pty: boolean;
  pid: number;
  startedAt: string;
  endedAt?: string;
};

export interface LogPage extends Captured {
  /** The number of the first line shown, from 0. */
  offset: number;
  totalLines: number;
  hint?: string;
}

interface Written {
  status: 'running';
  bytes: number;
}

export interface ProcessResults {
  list: { sessions: SessionSummary[] };
  poll: SessionStatus & Captured;
  log: LogPage;
  write: Written;
  'send-keys': Written;
  submit: Written;
  paste: Written;
  kill: ExitStatus;
  clear: ExitStatus;
  remove: ExitStatus;
}

export type ToolResult = ExecResult | ProcessResults[keyof ProcessResults];

export interface ShutdownResult {
  /** False if no host was running. */
  stopped: boolean;
  endedSessions: number;
}
