import { useState } from 'preact/hooks';
import type { Message } from '../../../../shared/contract/schemas/messages.js';
import { stripControls } from '../../../../shared/text/text.js';
import { apiRoot } from '../data/request.js';
import { Action } from '../parts/Action.js';
import { copyText } from '../parts/copy-text.js';
import { Icon } from '../parts/Icon.js';
import { places } from '../route.js';

export function MessageActions({ message, mayErase }: { message: Message; mayErase: boolean }) {
  const { conversationId: room, messageId, payload } = message;
  const [copied, setCopied] = useState<string>();
  const copies = [
    { icon: 'copy', label: 'Copy the text', text: stripControls(payload.text) },
    { icon: 'link', label: 'Copy a link', text: apiRoot.href + places.message(room, messageId) },
  ] as const;
  return (
    <div class="actions">
      {copies.map(({ icon, label, text }) => (
        <button
          key={label}
          class="button"
          onClick={() => void copyText(text).then((done) => done && setCopied(label))}
        >
          <Icon name={copied === label ? 'check' : icon} /> {label}
        </button>
      ))}
      {mayErase && (
        <Action
          call="messages.erase"
          input={{ room, messageId }}
          confirm="Erase this message and its files for everybody? This cannot be undone."
        >
          <Icon name="erase" /> Erase
        </Action>
      )}
      <span class="unseen" role="status">
        {copied && 'Copied'}
      </span>
    </div>
  );
}
