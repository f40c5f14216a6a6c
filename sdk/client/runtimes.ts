import type { Input } from '../../shared/contract/endpoints.js';
import type { PolicyInput } from '../../shared/contract/schemas/policy.js';
import type { CallOptions, Connection } from '../connection/connection.js';

type Rest<Name extends 'runtimes.log' | 'runtimes.apply' | 'notes.list' | 'notes.write'> = Omit<
  Input<Name>,
  'runtime' | 'room'
> &
  CallOptions;

/** Every `runtime` is a name or a UUID. An owner gives a UUID, `AGENT/RUNTIME`, or `AGENT` if that has only one. */
export function runtimesOf(connection: Connection) {
  return {
    /** `runWorker` does this itself. */
    register: ({ signal, ...input }: Input<'runtimes.register'> & CallOptions) =>
      connection.call('runtimes.register', input, { signal }),
    /** An owner gets those of all their agents, or of the one named. */
    list: ({ signal, agent }: Input<'runtimes.list'> & CallOptions = {}) =>
      connection.call('runtimes.list', { agent }, { signal }),
    inspect: (runtime: string, options?: CallOptions) =>
      connection.call('runtimes.inspect', { runtime }, options),
    stats: (runtime: string, options?: CallOptions) =>
      connection.call('runtimes.stats', { runtime }, options),
    log: (runtime: string, { signal, ...paging }: Rest<'runtimes.log'> = {}) =>
      connection.call('runtimes.log', { runtime, ...paging }, { signal }),
    /** The jobs that a message has started, each with its attempts. */
    jobsOf: (messageId: string, options?: CallOptions) =>
      connection.call('jobs.ofMessage', { messageId }, options),
    configure: (
      runtime: string,
      { signal, ...change }: { version: number; policy: PolicyInput } & CallOptions,
    ) => connection.call('runtimes.configure', { runtime, ...change }, { signal }),
    /** Creates it with this policy, or replaces its policy, also while jobs run. */
    apply: (runtime: string, { signal, ...terms }: Rest<'runtimes.apply'>) =>
      connection.call('runtimes.apply', { runtime, ...terms }, { signal }),
    /** Keys such as `concurrency` or `core_loop.plan_approval`. Null restores a default. */
    set: (runtime: string, changes: Record<string, unknown>, options?: CallOptions) =>
      connection.call('runtimes.set', { runtime, changes }, options),
    /** For a worker that was given its id and is known to be dead: its job goes on at once. */
    releaseWorker: (runtime: string, workerId: string, options?: CallOptions) =>
      connection.call('runtimes.release', { runtime, workerId }, options),
    pause: (runtime: string, options?: CallOptions) =>
      connection.call('runtimes.pause', { runtime }, options),
    resume: (runtime: string, options?: CallOptions) =>
      connection.call('runtimes.resume', { runtime }, options),
    delete: (runtime: string, options?: CallOptions) =>
      connection.call('runtimes.delete', { runtime }, options),
    /** Revives one message's dead letter. */
    retry: (runtime: string, messageId: string, options?: CallOptions) =>
      connection.call('runtimes.retry', { runtime, messageId }, options),
    retryAll: (runtime: string, options?: CallOptions) =>
      connection.call('runtimes.retry', { runtime }, options),
    getNotes: (runtime: string, room: string, { signal, ...paging }: Rest<'notes.list'> = {}) =>
      connection.call('notes.list', { runtime, room, ...paging }, { signal }),
    writeNote: (runtime: string, room: string, { signal, ...note }: Rest<'notes.write'>) =>
      connection.call('notes.write', { runtime, room, ...note }, { signal }),
    deleteNote: (
      runtime: string,
      room: string,
      { signal, ...note }: { key: string; version: number } & CallOptions,
    ) => connection.call('notes.delete', { runtime, room, ...note }, { signal }),
  };
}
