import { useState } from 'preact/hooks';
import { Icon } from './Icon.js';

/** A line to type in a terminal. One click selects it, since a page on plain HTTP has no clipboard. */
export function Command({ children }: { children: string }) {
  const [copied, setCopied] = useState(false);
  return (
    <div class="command">
      <code>{children}</code>
      {isSecureContext && (
        <button
          class="button quiet square"
          aria-label={copied ? 'Copied' : 'Copy the command'}
          onClick={() => void navigator.clipboard.writeText(children).then(() => setCopied(true))}
          onBlur={() => setCopied(false)}
        >
          <Icon name={copied ? 'check' : 'copy'} />
        </button>
      )}
    </div>
  );
}
