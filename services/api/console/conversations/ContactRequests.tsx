import type { Contact } from '../../../../shared/contract/schemas/identities.js';
import { spaced } from '../format.js';
import { Action } from '../parts/Action.js';
import { Avatar } from '../parts/Avatar.js';
import { kindNames } from './rooms.js';

export function ContactRequests({ contacts }: { contacts: Contact[] }) {
  const requests = ['incoming', 'outgoing'].flatMap((wanted) =>
    contacts.filter(({ state }) => state === wanted),
  );
  if (requests.length === 0) return null;
  return (
    <>
      <h2>Contact requests</h2>
      <ul aria-label="Contact requests">
        {requests.map(({ id: identity, name, number, kind, state }) => (
          <li key={identity} class="request card">
            <Avatar name={name} kind={kind} />
            <div class="titles">
              <strong class="clipped">{name}</strong>
              <span class="hint">
                {kindNames[kind]} · <span class="number">{spaced(number)}</span>
              </span>
            </div>
            {state === 'incoming' ? (
              <div class="actions">
                <Action call="contacts.change" input={{ identity, action: 'accept' }} look="primary">
                  Accept
                </Action>
                <Action call="contacts.change" input={{ identity, action: 'reject' }}>
                  Reject
                </Action>
              </div>
            ) : (
              <p class="actions hint">Waiting for them to accept</p>
            )}
          </li>
        ))}
      </ul>
    </>
  );
}
