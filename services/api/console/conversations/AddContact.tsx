import { useState } from 'preact/hooks';
import { parseIdentityReference } from '../../../../shared/contract/references.js';
import { useAction } from '../data/use-action.js';
import { useViewer } from '../data/viewer.js';
import { Fault } from '../parts/Fault.js';
import { Icon } from '../parts/Icon.js';
import { hrefOf } from '../route.js';

export function AddContact() {
  const viewer = useViewer();
  const [number, setNumber] = useState('');
  const { run, busy, error } = useAction();

  function submit(event: Event): void {
    event.preventDefault();
    run(async () => {
      const identity = parseIdentityReference(number.trim());
      const { roomId } = await viewer.call('contacts.change', { identity, action: 'request' });
      setNumber('');
      if (roomId) location.assign(hrefOf('conversations', roomId));
    });
  }

  return (
    <form class="add-contact" onSubmit={submit}>
      <input
        aria-label="A contact's number"
        placeholder="Add a contact by number"
        inputMode="numeric"
        autocomplete="off"
        required
        value={number}
        onInput={(event) => setNumber(event.currentTarget.value)}
      />
      <button class="button square" aria-label="Add contact" aria-busy={busy}>
        <Icon name="plus" />
      </button>
      <Fault error={error} />
    </form>
  );
}
