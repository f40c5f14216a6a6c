// Tokens, contacts and rooms: who may reach whom.
import type { Input } from '../../shared/contract/endpoints.js';
import type { ContactAction } from '../../shared/contract/schemas/identities.js';
import type { CallOptions, Connection } from '../connection/connection.js';

export function tokensOf(connection: Connection) {
  return {
    /** The new token is no wider and no longer-lived than this client's. */
    create: ({ signal, ...input }: Input<'tokens.create'> & CallOptions = {}) =>
      connection.call('tokens.create', input, { signal }),
    list: (options?: CallOptions) =>
      connection.all((paging) => connection.call('tokens.list', paging, options)),
    revoke: (id: string, options?: CallOptions) => connection.call('tokens.revoke', { id }, options),
  };
}

/** With `agent`, they are that owned agent's. */
export function contactsOf(connection: Connection, agent?: string) {
  const change = (action: ContactAction) => (identity: string, options?: CallOptions) =>
    connection.call('contacts.change', { identity, action, agent }, options);
  return {
    request: change('request'),
    accept: change('accept'),
    reject: change('reject'),
    remove: change('remove'),
    block: change('block'),
    unblock: change('unblock'),
    list: (options?: CallOptions) =>
      connection.all((paging) => connection.call('contacts.list', { ...paging, agent }, options)),
  };
}

export function roomsOf(connection: Connection) {
  return {
    create: (name: string, { members, signal }: { members?: string[] } & CallOptions = {}) =>
      connection.call('rooms.create', { name, members }, { signal }),
    get: (room: string, options?: CallOptions) => connection.call('rooms.get', { room }, options),
    list: (options?: CallOptions) =>
      connection.all((paging) => connection.call('rooms.list', paging, options)),
    add: (room: string, identity: string, options?: CallOptions) =>
      connection.call('rooms.add', { room, identity }, options),
    remove: (room: string, identity: string, options?: CallOptions) =>
      connection.call('rooms.remove', { room, identity }, options),
    leave: (room: string, options?: CallOptions) => connection.call('rooms.leave', { room }, options),
  };
}
