import { type ActionFields, actionOf, fitsAction } from '../../../sdk/tool-schemas/actions.js';
import type { ContactAction } from '../../../shared/contract/schemas/identities.js';
import { id, identityReference } from '../../../shared/contract/schemas/primitives.js';
import { strict } from '../../../shared/contract/validate.js';
import { fitPage } from '../bounds.js';
import { type CallContext, serverTool, untrusted } from '../tool.js';

const number = ['number'];
const actions: ActionFields<'list' | ContactAction> = {
  list: ['after?'],
  request: number,
  accept: number,
  reject: number,
  remove: number,
  block: number,
  unblock: number,
};

export const contacts = serverTool({
  name: 'contacts',
  title: 'Contacts and groups',
  description: [
    'list shows who you are, your contacts and your groups. You can write only to a contact in the state "accepted".',
    'request asks somebody to become one; accept or reject answers an "incoming" request.',
    'A contact can put your agents to work, so accept only whom your user wants. remove and block close the conversation.',
  ],
  effect: 'destroys',
  input: strict({
    action: actionOf(actions).default('list'),
    number: identityReference.optional().describe("The other's 10-digit number"),
    after: id.optional().describe("list: the last result's next"),
  }).superRefine(fitsAction(actions)),
  async run({ action, number = '', after }, context) {
    if (action === 'list') return untrusted(await directory(after, context));
    const { name, state } = await context.client.contacts[action](number, { signal: context.signal });
    return untrusted({ number, name, state });
  },
});

async function directory(after = '', { client, signal }: CallContext) {
  const [me, people, rooms] = await Promise.all([
    client.whoami({ signal }),
    client.contacts.list({ signal }),
    client.rooms.list({ signal }),
  ]);
  const groups = rooms
    .filter(({ kind }) => kind === 'group')
    .map(({ id, name, members }) => ({ id, name, members: members.map(({ number }) => number) }));
  // One cursor serves both lists, which are each in the order of their ids.
  const entries = [...people, ...groups]
    .filter((entry) => entry.id > after)
    .sort((a, b) => (a.id < b.id ? -1 : 1));
  const { items, next } = fitPage(entries, (entry) => entry.id);
  return {
    me: { number: me.number, name: me.name },
    contacts: items.filter((entry) => 'state' in entry).map(({ id, roomId, ...contact }) => contact),
    groups: items.filter((entry) => 'members' in entry),
    next,
  };
}
