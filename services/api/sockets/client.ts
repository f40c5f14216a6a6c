// What one connected client may ask for. Nothing that it sends is trusted to have its declared type.
import { setMaxListeners } from 'node:events';
import type { DefaultEventsMap, Server, Socket } from 'socket.io';
import { TmError } from '../../../shared/contract/errors.js';
import { limits } from '../../../shared/contract/limits.js';
import { id } from '../../../shared/contract/schemas/primitives.js';
import {
  type Acknowledgement,
  type ClientEvents,
  type ServerEvents,
  type WorkerAddress,
  socketEndpoints,
} from '../../../shared/contract/signals.js';
import { strict, validate } from '../../../shared/contract/validate.js';
import type { Api, Call } from '../call.js';
import type { Caller } from '../authenticate.js';
import { agentsOf } from '../identities/find-agent.js';
import { perform } from '../operations.js';
import { refuseDeepJson, toRefusal } from '../refusal.js';
import { findRuntimeId } from '../runtimes/find.js';
import { followProgress } from './follow.js';
import { readRuntimeMarks } from './runtime-marks.js';

interface SocketData {
  caller: Caller;
  /** The count of revocations at which its token was last found to be live. */
  checkedAt?: string;
  /** On the socket of an agent or an owner that watches: its runtimes as it was last told of them. */
  runtimeMark?: string;
}

export type SocketServer = Server<ClientEvents, ServerEvents, DefaultEventsMap, SocketData>;
export type ClientSocket = Socket<ClientEvents, ServerEvents, DefaultEventsMap, SocketData>;

const workerAddress = strict({ runtimeId: id, workerId: id });

/** Workers that share a socket are answered together, and one system call then does for all. */
export function gatherWrites(conn: ClientSocket['conn']): void {
  const stream = conn.request.socket;
  conn.on('flush', (packets: unknown[]) => {
    if (packets.length < 2) return;
    stream.cork();
    process.nextTick(() => stream.uncork());
  });
}

export function serveClient(socket: ClientSocket, api: Api): void {
  const { hub, presence } = api;
  const gone = new AbortController();
  setMaxListeners(0, gone.signal);
  const call: Call = { ...api, caller: socket.data.caller, signal: gone.signal };
  const workers = new Map<string, WorkerAddress>();
  const subscriptions = new Map<string, () => void>();

  async function answer(acknowledge: unknown, work: () => unknown): Promise<void> {
    if (typeof acknowledge !== 'function') return;
    let acknowledgement: Acknowledgement;
    try {
      await api.rates.ofToken(socket.handshake.auth.token);
      acknowledgement = { value: (await work()) ?? null };
    } catch (error) {
      acknowledgement = toRefusal(error, api.log.child({ socketId: socket.id })).toJSON();
    }
    (acknowledge as (answer: Acknowledgement) => void)(acknowledgement);
  }

  /** Several workers of one runtime share its signals. */
  function push(topic: Parameters<typeof hub.publish>[0], emit: () => void): void {
    if (!subscriptions.has(topic)) subscriptions.set(topic, hub.subscribe([topic], emit));
  }

  async function attach(worker: WorkerAddress): Promise<void> {
    const runtimeId = await findRuntimeId(call, worker.runtimeId);
    if (gone.signal.aborted || workers.has(worker.workerId)) return;
    if (workers.size >= limits.workersPerSocket) {
      throw new TmError('invalid_request', `One client runs at most ${limits.workersPerSocket} workers.`);
    }
    workers.set(worker.workerId, worker);
    push(`wake:${runtimeId}`, () => socket.emit('wake', runtimeId));
    push(`check:${runtimeId}`, () => socket.emit('check', runtimeId));
    await presence.arrive(worker);
  }

  async function watch(): Promise<void> {
    const { id, kind } = call.caller;
    push(`identity:${id}`, () => socket.emit('changed'));
    // Any mark has the next sweep look at this socket.
    push(`agents:${id}`, () => void (socket.data.runtimeMark ??= 'unread'));
    if (kind === 'agent' || (await agentsOf(api.db, id)).length > 0)
      socket.data.runtimeMark ??= (await readRuntimeMarks(api.db, [id])).get(id);
  }

  function detach(workerId = ''): void {
    const worker = workers.get(workerId);
    workers.delete(workerId);
    if (worker) void presence.leave(worker);
  }

  socket.on('attach', (worker, acknowledge) =>
    answer(acknowledge, () => attach(validate(workerAddress, worker))),
  );
  socket.on('detach', (worker) => detach(workerAddress.safeParse(worker).data?.workerId));
  socket.on('watch', (acknowledge) => answer(acknowledge, watch));
  const following = followProgress(call, (id) => socket.emit('progress', id));
  socket.on('follow', (what, acknowledge) => answer(acknowledge, () => following.follow(what)));
  socket.on('unfollow', following.unfollow);
  socket.on('call', (name, input, acknowledge) =>
    answer(acknowledge, () => {
      if (!socketEndpoints.includes(name))
        throw new TmError('route_not_found', `A socket serves only ${socketEndpoints.join(', ')}.`);
      refuseDeepJson(input);
      return perform(name, input, call);
    }),
  );
  socket.on('disconnect', () => {
    gone.abort();
    subscriptions.forEach((unsubscribe) => unsubscribe());
    [...workers.keys()].forEach((workerId) => detach(workerId));
  });
}
