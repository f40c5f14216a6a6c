// What `tm up`, `tm down` and `tm ps` say to the supervisor: a line of JSON each, over a private socket.
import type { Socket } from 'node:net';
import { createInterface } from 'node:readline';
import { socketPath } from '../../../sdk/exec/socket-path.js';
import type { ErrorBody } from '../../../shared/contract/errors.js';
import { upFolder } from '../state/folder.js';

type Variables = Record<string, string | undefined>;

export const usualGraceMs = 25_000;

export interface ProcessStatus {
  state: 'starting' | 'ready' | 'restarting' | 'stopping' | 'failed';
  pid?: number;
  /** Why it last ended. */
  fault?: string;
}

export interface Status {
  pid: number;
  version: string;
  server?: ProcessStatus;
  /** Those that are down, with a job that is still finishing. */
  stopping: string[];
  files: { file: string; workers: (ProcessStatus & { agent: string })[] }[];
}

export interface Requests {
  /** One caller at a time changes things, until it unlocks or is gone. */
  lock(): Promise<void>;
  unlock(): void;
  /** Runs the embedded server with these settings, and resolves with its address once it is ready. */
  serve(variables: Variables): Promise<string>;
  /** The caller hears of the file's workers, and they last only as long as it does. */
  attach(file: string): void;
  /** Frees the file from the callers that are attached to it. */
  detach(file: string): void;
  /** The embedded server has another address, which every record has by now. */
  follow(): void;
  /** Makes the file's workers match its record. */
  run(file: string, env: Variables): void;
  ready(file: string): Promise<void>;
  /** Resolves with whether the supervisor now ends too. */
  down(files: string[], graceMs: number): Promise<boolean>;
  /** Keeps the running agents' variables for a start at boot. */
  keep(): void;
  status(): Status;
}

export interface Call {
  id: number;
  name: keyof Requests;
  args: unknown[];
}

export type Answer = { id: number; value?: unknown } & Partial<ErrorBody>;

/** What happens to a worker or the server. `text` says it to a person. */
export interface Notice {
  event: string;
  text: string;
  agent?: string;
  [field: string]: unknown;
}

export function supervisorSocket(): string {
  // A socket's path holds about 100 bytes.
  return Buffer.byteLength(upFolder()) <= 80 ? upFolder('socket') : socketPath(`tm up\n${upFolder()}`);
}

export function sendLine(socket: Socket, value: object): void {
  if (socket.writable) socket.write(`${JSON.stringify(value)}\n`);
}

export function onLines<Value>(socket: Socket, hear: (value: Value) => void): void {
  // The close that follows an error is what both sides act on.
  const ignore = () => undefined;
  socket.on('error', ignore);
  createInterface(socket)
    .on('error', ignore)
    .on('line', (line) => {
      let value: Value;
      try {
        value = JSON.parse(line) as Value;
      } catch {
        return void socket.destroy();
      }
      hear(value);
    });
}
