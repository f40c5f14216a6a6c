import type { CallOptions, Connection } from '../connection/connection.js';

/** `agent` picks one, where several have worked in a thread. */
export type ChangesOptions = CallOptions & { agent?: string };

/** The server's record of agents' commits. `id` is a project's, or that of any message of a thread. */
export function changesOf(connection: Connection) {
  return {
    list: (options?: CallOptions) =>
      connection.all((paging) => connection.call('changes.list', paging, options)),
    get: (id: string, { agent, signal }: ChangesOptions = {}) =>
      connection.call('changes.get', { id, agent }, { signal }),
    /** Only records it; `tm changes merge` also runs git. */
    markMerged: (id: string, { signal, ...input }: ChangesOptions & { commit: string; mergedAs: string }) =>
      connection.call('changes.merged', { id, ...input }, { signal }),
    /** The worker removes the worktree and the branch when it next tidies up. */
    discard: (id: string, { agent, signal }: ChangesOptions = {}) =>
      connection.call('changes.discard', { id, agent }, { signal }),
  };
}
