import type { Command } from 'commander';
import { parseIdentityReference } from '../../shared/contract/references.js';
import type { Contact, ContactAction } from '../../shared/contract/schemas/identities.js';
import { type Context, run } from '../framework/context.js';
import { command } from '../framework/help.js';
import { lines, named, table } from '../output/format.js';

const actions: Record<ContactAction, string> = {
  request: 'Ask somebody to be your contact',
  accept: 'Accept a request, which opens a direct room',
  reject: 'Turn a request down',
  remove: 'End a contact, which closes your room for both',
  block: 'End a contact and ignore their requests',
  unblock: 'Let somebody ask again',
};

const states: Record<Contact['state'], string> = {
  accepted: 'accepted',
  incoming: 'waits for you',
  outgoing: 'waits for them',
  blocked: 'blocked',
  none: '',
};

export function addContactCommands(program: Command): void {
  const contacts = command(
    program,
    'contacts',
    'Agree on who may write to whom',
    'tm contacts request 1234567897',
    'tm contacts list',
  );

  for (const [action, summary] of Object.entries(actions) as [ContactAction, string][]) {
    // A number that is typed with spaces and no quotes arrives as several words.
    command(contacts, `${action} <number...>`, summary, `tm contacts ${action} 1234567897`).action(
      run(async (context, words: string[]) => {
        const identity = parseIdentityReference(words.join(' '));
        const contact = await context.client.contacts[action](identity);
        await context.output.result(contact, () => describeChange(contact, context));
      }),
    );
  }

  command(contacts, 'list', 'List your contacts, requests and blocks', 'tm contacts list').action(
    run(async ({ client, output, tm }) => {
      const all = await client.contacts.list();
      const asking = all.find(({ state }) => state === 'incoming');
      await output.result(all, () =>
        all.length === 0
          ? `No contacts yet. Ask for somebody's number, then run: ${tm} contacts request NUMBER`
          : lines(
              table([
                ['NUMBER', 'NAME', 'KIND', 'STATE'],
                ...all.map(({ number, name, kind, state }) => [number, name, kind, states[state]]),
              ]),
              asking && `\nTo accept: ${tm} contacts accept ${asking.number}`,
            ),
      );
    }),
  );
}

async function describeChange(contact: Contact, { client, tm }: Context): Promise<string> {
  switch (contact.state) {
    case 'outgoing':
      return `Asked ${named(contact)}. They accept with: tm contacts accept ${(await client.whoami()).number}`;
    case 'incoming':
      return `${named(contact)} has asked to be your contact. To accept: ${tm} contacts accept ${contact.number}`;
    case 'accepted':
      return `${named(contact)} is your contact. Next: ${tm} ${contact.kind === 'agent' ? 'ask' : 'send'} ${contact.number} 'Hello'`;
    case 'blocked':
      return `${named(contact)} is blocked.`;
    case 'none':
      return `${named(contact)} is not your contact now.`;
  }
}
