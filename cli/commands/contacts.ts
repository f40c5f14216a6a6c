import type { Command } from 'commander';
import { parseIdentityReference } from '../../shared/contract/references.js';
import type { Contact, ContactAction } from '../../shared/contract/schemas/identities.js';
import { type Context, run } from '../framework/context.js';
import { command } from '../framework/help.js';
import { lines, named, quoted, table } from '../output/format.js';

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

const forFlag = ['--for <agent>', 'act for an agent that you own'] as const;

interface ForFlag {
  for?: string;
}

const contactsFor = ({ client }: Context, flags: ForFlag) =>
  flags.for === undefined ? client.contacts : client.agents.contacts(flags.for);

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
    command(contacts, `${action} <number...>`, summary, `tm contacts ${action} 1234567897`)
      .option(...forFlag)
      .action(
        run(async (context, words: string[], flags: ForFlag) => {
          const identity = parseIdentityReference(words.join(' '));
          const contact = await contactsFor(context, flags)[action](identity);
          await context.output.result(contact, () =>
            flags.for === undefined
              ? describeChange(contact, context)
              : describeChangeFor(flags.for, contact),
          );
        }),
      );
  }

  command(contacts, 'list', 'List your contacts, requests and blocks', 'tm contacts list')
    .option(...forFlag)
    .action(
      run(async (context, flags: ForFlag) => {
        const { output, tm } = context;
        const whose = flags.for === undefined ? '' : ` --for ${quoted(flags.for)}`;
        const all = await contactsFor(context, flags).list();
        const asking = all.find(({ state }) => state === 'incoming');
        await output.result(all, () =>
          all.length === 0
            ? `No contacts yet. Ask for somebody's number, then run: ${tm} contacts request NUMBER${whose}`
            : lines(
                table([
                  ['NUMBER', 'NAME', 'KIND', 'STATE'],
                  ...all.map(({ number, name, kind, state }) => [number, name, kind, states[state]]),
                ]),
                asking && `\nTo accept: ${tm} contacts accept ${asking.number}${whose}`,
              ),
        );
      }),
    );
}

function describeChangeFor(agent: string, contact: Contact): string {
  return `${named(contact)}, as a contact of ${agent}: ${states[contact.state] || 'none'}.`;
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
