// The socket.io protocol. A client connects over WebSocket with `auth: {token}`. What the server
// pushes are hints with no content: the client then asks the API what there is.
import type { ErrorBody } from './errors.js';

/** The endpoints that a worker may also call over its socket, which is quicker than HTTP. */
export const socketEndpoints = ['jobs.claim', 'jobs.heartbeat', 'jobs.finish', 'jobs.progress'] as const;
export type SocketEndpoint = (typeof socketEndpoints)[number];

/** Either side takes a socket for dead when a ping, or its answer, is this late. */
export const socketPings = { pingInterval: 7000, pingTimeout: 5000 };

export type Acknowledgement = { value: unknown } | ErrorBody;

export interface WorkerAddress {
  runtimeId: string;
  workerId: string;
}

export interface ClientEvents {
  /** Asks for a runtime's `wake` and `check` signals, and counts the worker as connected. */
  attach: (worker: WorkerAddress, acknowledge: (answer: Acknowledgement) => void) => void;
  detach: (worker: WorkerAddress) => void;
  /** Asks for `changed` signals. */
  watch: (acknowledge: (answer: Acknowledgement) => void) => void;
  /** Asks for `progress` signals. The answer's value is the id that they carry, which `unfollow` takes. */
  follow: (
    what: { messageId: string } | { agent: string },
    acknowledge: (answer: Acknowledgement) => void,
  ) => void;
  unfollow: (id: string) => void;
  call: (name: SocketEndpoint, input: unknown, acknowledge: (answer: Acknowledgement) => void) => void;
}

export interface ServerEvents {
  /** The runtime may have a job to claim. */
  wake: (runtimeId: string) => void;
  /** One of the runtime's running jobs may have to stop: heartbeat now. */
  check: (runtimeId: string) => void;
  /** One of the identity's rooms, contacts, questions, runtimes or projects has changed. */
  changed: () => void;
  /** A followed message or agent has new progress. */
  progress: (id: string) => void;
  /** The token is no longer good; the server closes the socket next. */
  refused: (reason: ErrorBody) => void;
}
