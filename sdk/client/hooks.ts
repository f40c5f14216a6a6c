// Addresses at which other systems ask a person's agents.
import type { Input } from '../../shared/contract/endpoints.js';
import type { CallOptions, Connection } from '../connection/connection.js';

export function hooksOf(connection: Connection) {
  async function baseUrl(options?: CallOptions): Promise<string> {
    return (await connection.call('server.info', {}, options)).publicUrl ?? connection.server;
  }
  return {
    /** Its `secret` is shown only this once. It ends with this client's token. */
    async add(agent: string, { signal, ...input }: Omit<Input<'hooks.add'>, 'agent'> & CallOptions) {
      const base = await baseUrl({ signal });
      const hook = await connection.call('hooks.add', { agent, ...input }, { signal });
      return { ...hook, url: base + hook.path };
    },
    async list(options?: CallOptions) {
      const [base, hooks] = await Promise.all([baseUrl(options), connection.call('hooks.list', {}, options)]);
      return hooks.map((hook) => ({ ...hook, url: base + hook.path }));
    },
    /** Newest first. */
    log: (name: string, { signal, limit }: { limit?: number } & CallOptions = {}) =>
      connection.call('hooks.log', { name, limit }, { signal }),
    remove: (name: string, options?: CallOptions) => connection.call('hooks.remove', { name }, options),
  };
}
