// What a person does with the agents that they own. Every `agent` is a name, a number or a UUID.
import type { Input } from '../../shared/contract/endpoints.js';
import type { CallOptions, Connection } from '../connection/connection.js';
import { contactsOf } from './directory.js';

export function agentsOf(connection: Connection) {
  return {
    /** Finds the one of that name if there is one. A new one has neither a runtime nor a token. */
    create: (name: string, options?: CallOptions) => connection.call('agents.create', { name }, options),
    list: (options?: CallOptions) => connection.call('agents.list', {}, options),
    /** A token for its workers, which ends with this client's. */
    token: (agent: string, { signal, ...input }: Omit<Input<'agents.token'>, 'agent'> & CallOptions = {}) =>
      connection.call('agents.token', { agent, ...input }, { signal }),
    /** `tokens.revoke` takes their ids. */
    tokens: (agent: string, options?: CallOptions) =>
      connection.all((paging) => connection.call('tokens.list', { agent, ...paging }, options)),
    /** As `contacts`, on that agent's behalf. */
    contacts: (agent: string) => contactsOf(connection, agent),
    adopt: (token: string, options?: CallOptions) => connection.call('agents.adopt', { token }, options),
    delete: (agent: string, options?: CallOptions) => connection.call('agents.delete', { agent }, options),
  };
}

export function invitationsOf(connection: Connection) {
  return {
    /** `TerminalMessage.join` takes its `secret`. */
    create: (agents: string[], { signal, expiresInMs }: { expiresInMs?: number } & CallOptions = {}) =>
      connection.call('invitations.create', { agents, expiresInMs }, { signal }),
    list: (options?: CallOptions) => connection.call('invitations.list', {}, options),
    revoke: (id: string, options?: CallOptions) => connection.call('invitations.revoke', { id }, options),
  };
}
